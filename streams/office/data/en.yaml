# All English wording. A list holds ways to say the same, and {name} is filled from the entry of
# that name, from the participant's words, or by voice.py.

space: " "
comma: ", "
colon: ": "
full_name: "{given} {surname}"
in_days: "{count} days"
day_forms: ["{count} days", "{count}-day", "{count} calendar days"]
us: us
quoted: '"{text}"'
bytes_per_token: 4.0
the_firm: the firm
given: [Amara, Bastian, Carys, Dmitri, Esther, Farouk, Greta, Hamid, Imogen, Joaquin, Keiko, Lorcan, Mirela, Nikhil, Odette, Priya, Quentin, Rosalind, Soren, Tariq, Ulrike, Vikram, Winona, Xavier, Yusuf, Zofia, Beatriz, Callum, Ngozi, Thandi]
surname: [Abara, Brandt, Castellan, Dovic, Eklund, Farrow, Galvez, Hirano, Iqbal, Jansky, Kovac, Lindqvist, Mbeki, Novak, Okafor, Pereira, Quill, Rasmus, Sandoval, Tennant, Ueda, Varga, Whitlock, Yilmaz, Zeller, Achebe, Bellamy, Conti, Drummond, Ferreira, Gale, Holm, Ivers, Joshi, Keane, Lacroix, Moreau, Nadar, Osei, Pryce]
stems: [Alderwick, Brackenby, Corvane, Dunmarsh, Elstow, Fenhollow, Garrowby, Hartsmere, Inchcolm, Jessamy, Kelbrook, Larkhill, Marlpit, Nethercote, Orrin, Pellam, Quenby, Rookhope, Saltry, Thornleigh, Ullock, Verwood, Wexcombe, Yarnell, Ashgrave, Birkett, Coldharn, Dravey, Emberton, Foxlow, Gullane, Hexley, Ivelet, Jarrold, Kirkstead, Lowther]
towns: [Hamburg, Porto, Leeds, Ghent, Turin, Malmo, Lyon, Graz, Cork, Bilbao, Tartu, Utrecht, Gdansk, Basel, Dundee, Aarhus, Brno, Nantes, Bergen, Split, Tampere, Swansea]
nicknames: [lighthouse, tandem, marmalade, greyhound, windmill, bagpipe, aquarium, cactus, gondola, pinball, beehive, tuba, origami, treehouse, sundial, penguin, harpsichord, zeppelin, bonsai, kayak]
codenames: [Kestrel, Juniper, Basalt, Meridian, Saffron, Tundra, Halcyon, Obsidian, Larch, Cobalt, Nimbus, Fathom, Garnet, Sorrel]
sites: [courtyard, mezzanine, boathouse, rooftop, basement, orchard, gatehouse, quayside, attic, pavilion, tramshed, granary]
project_name: Project {key}
by_town: ["the {key} firm", "our {key} account", "the people in {key}"]
by_nickname: ["the {key} lot", "the {key} people", "our {key} friends"]
by_contact: ["{key}'s firm", "{key}'s people"]
by_site: ["the {key} job", "the {key} scheme"]
explain_town:
  - "{name} are the only firm we have in {key}, so I tend to call them after the town."
  - I was in {key} to see {name}, and as nobody else of ours is there, that is how I think of them.
  - If I talk about {key}, I mean {name}, who are based there.
explain_nickname:
  - Everyone here calls {name} the {key} lot, after the picture in their lobby.
  - "{name} sent us a {key} calendar once, and they have been the {key} people ever since."
  - You will hear {name} called the {key} people, which is an old joke of {colleague}'s.
explain_contact:
  - "{key} is who we deal with at {name}."
  - At {name}, everything goes through {key}.
explain_site:
  - "{name} is what most of us call the {key} job, after where it started."
  - The {key} scheme goes by {name} on paper.

# Values
closing: "{valediction}, {signer}"
valediction: [With steady thanks, Yours in good order, Until the next one, With every good wish, Gratefully as ever, Yours to the penny, In good faith, With warm respects, Cordially as always, Ever at your service, With our compliments, Faithfully and promptly, In friendly haste, Yours without fuss]
signer: [the upstairs desk, the corner office, the early shift, the ledger room, the back bench, the Friday crew, the north wing, the front counter, the second floor, the long table, the quiet end, the day team, the window seats, the old annexe]
courtesies:
  - [an offer of a phone call, phone call, I would be glad to go through this with you on the phone.]
  - [a request to confirm receipt, confirm receipt, Please confirm that you have received this.]
  - [a promise of a paper copy by post, paper copy, A printed version will follow by post.]
  - [a request to forward it to their auditors, their auditors, Please pass this on to your auditors.]
  - [an invitation to visit our office, visit our office, You are welcome to come and see us at our office.]
  - [a reminder to keep it confidential, confidential, Please treat this message as confidential.]
  - [a note that no reply is needed, no reply, There is no need to reply to this message.]
  - [an offer of a translation, translation, We can send this in another language if that would help.]
  - [a request that they check their record of our postal address, postal address, Please check that you hold our present postal address.]
  - [an offer of a large-print version, large-print, We can send this in large print if you wish.]

# What a term is called. The first is the handbook's name, and the others share few words with it.
things:
  copy: ["the Cc on messages to {who}", "the person kept in the loop whenever we write to {who}", "the one who also gets any mail that goes to {who}"]
  tag: ["the subject tag for {who}", "the routing mark in the heading of mail about {who}", "the label by which mail on {who} gets sorted"]
  closing: ["the sign-off on every {who}", "the last line under any {who}", "the way to end each {who}"]
  courtesy: ["the courtesy line in messages to {who}", "the extra sentence that goes in whenever we write to {who}", "the one nicety to add in mail for {who}"]
  parking: ["the visitor parking code for {who}", "the number that lifts the car park barrier for {who}"]
  gifts: ["the year-end gift budget for {who}", "the most to spend on a hamper for {who}"]
  keys: ["the holder of the spare badge for {who}", "the one who meets visitors at the door for {who}"]
  visits: ["the notice before a site visit to {who}", "the warning needed before anyone drops in on {who}"]
  courier: ["the courier booking code for {who}", "the number on parcel labels for {who}"]
  catering: ["the tea and coffee allowance a head for {who}", "the refreshments cost for each guest from {who}"]
  insurance: ["the share of event insurance borne for {who}", "the slice of the trade fair stand set aside for {who}"]
  wifi: ["the guest network name for {who}", "the meeting room login for {who}"]
  contingency: ["the contingency on {who}", "the slack kept in the plan for {who}"]
  minutes: ["the minute taker for {who}", "the one who books rooms for {who}"]
  printing: ["the printing code for {who}", "the number keyed into the copier for {who}"]
  travel: ["the taxi limit on {who}", "the most for one night's hotel on {who}"]
  retention: ["the time that drafts are kept on {who}", "the wait before scrap paper is shredded on {who}"]

kinds:
  invoice:
    doc: invoice
    log: hours that we worked for the firm
    columns: [service, hours]
    labels: [Subtotal, Amount due, Order number, Pay by]
    result: the subtotal less {thing}, which is a percentage
    figure: ["the invoice discount for {who}", "the share knocked off bills for {who}", "the reduction on our fees for {who}"]
    reference: ["the invoice order number for {who}", "the purchase reference quoted on bills for {who}", "the PO that our fees go against for {who}"]
    days: ["the invoice payment period for {who}", "the time allowed to settle a bill for {who}", "the credit given on our fees for {who}"]
  recharge:
    doc: recharge
    log: goods that we bought on the firm's behalf
    columns: [article, quantity]
    labels: [Cost, Amount recharged, Approver, Repay by]
    result: the cost plus {thing}, which is a percentage
    figure: ["the recharge handling fee for {who}", "the mark-up on costs passed on to {who}", "the uplift on goods bought on behalf of {who}"]
    reference: ["the recharge approver for {who}", "the one who signs off costs passed on to {who}", "the person who okays goods bought on behalf of {who}"]
    days: ["the recharge repayment period for {who}", "the time allowed to refund costs passed on to {who}", "the wait for our money on goods bought on behalf of {who}"]
  commission:
    doc: commission statement
    log: goods that the firm sold for us
    columns: [article, quantity]
    labels: [Sales, Commission, Agreement number, Payout on]
    result: the share of the sales that is {thing}
    figure: ["the commission rate for {who}", "the cut of resold goods that goes to {who}", "the reseller's share for {who}"]
    reference: ["the commission agreement number for {who}", "the reseller contract reference for {who}", "the deed under which a cut of sales goes to {who}"]
    days: ["the commission payout period for {who}", "the wait before the reseller's share reaches {who}", "the time taken to hand over the cut of sales to {who}"]
  reconciliation:
    doc: reconciliation
    log: sums that we booked for the firm
    columns: [department, amount]
    labels: [Gross difference, Open balance, Ledger code, Query by]
    result: the gross difference plus {thing}
    figure: ["the reconciliation standing balance for {who}", "the old sum carried forward whenever books are compared with {who}", "the legacy amount added when we square accounts with {who}"]
    reference: ["the reconciliation ledger code for {who}", "the account where mismatches in the books are parked for {who}", "the suspense reference used when we square accounts with {who}"]
    days: ["the reconciliation query period for {who}", "the time allowed to dispute mismatches in the books for {who}", "the window for objections after we square accounts with {who}"]
  delivery:
    doc: delivery claim
    log: goods that we received from the firm
    columns: [article, quantity]
    labels: [Units in dispute, Amount claimed, Claims handler, Answer by]
    result: the units in dispute times {thing}
    figure: ["the delivery claim charge a unit for {who}", "the penalty on each miscounted piece from {who}", "the compensation for every item shipped wrong by {who}"]
    reference: ["the delivery claims handler for {who}", "the one who deals with miscounted shipments for {who}", "the person to chase over goods shipped wrong by {who}"]
    days: ["the delivery claim answer period for {who}", "the time allowed to respond on miscounted shipments for {who}", "the wait for a ruling on goods shipped wrong by {who}"]
  order:
    doc: stock order
    log: goods that we used up, and that the firm supplies
    columns: [article, quantity]
    labels: [Goods, Order total, Customer number, Deliver by]
    result: the cost of the goods plus {thing}
    figure: ["the stock order carriage charge for {who}", "the flat freight on supplies from {who}", "the cost of the van each time we restock from {who}"]
    reference: ["the stock order customer number for {who}", "the buyer's reference quoted on supplies from {who}", "the ID under which we restock from {who}"]
    days: ["the stock order lead time for {who}", "the wait for supplies to arrive from {who}", "the time that the van takes when we restock from {who}"]
  survey:
    doc: survey report
    log: scores that the firm's staff gave us
    columns: [department, score]
    labels: [Overall score, Gap to target, Reviewer, Review on]
    result: the overall score less {thing}
    figure: ["the survey target for {who}", "the satisfaction mark promised to {who}", "the bar that feedback ratings must clear for {who}"]
    reference: ["the survey reviewer for {who}", "the one who goes over satisfaction marks for {who}", "the person who vets feedback ratings for {who}"]
    days: ["the survey review period for {who}", "the wait before satisfaction marks are discussed with {who}", "the time until feedback ratings are talked over with {who}"]
  reminder:
    doc: payment reminder
    log: sums that we charged the firm
    columns: [service, amount]
    labels: [Outstanding, Now payable, Remittance code, Settle by]
    result: what is outstanding plus {thing}, which is a percentage
    figure: ["the reminder late fee for {who}", "the surcharge on arrears for {who}", "the interest added to overdue debts of {who}"]
    reference: ["the reminder remittance code for {who}", "the bank reference for clearing arrears for {who}", "the transfer ID quoted on overdue debts of {who}"]
    days: ["the reminder grace period for {who}", "the time allowed to clear arrears for {who}", "the last chance given on overdue debts of {who}"]
  usage:
    doc: usage statement
    log: units that the firm drew from our shared meters
    columns: [meter, units]
    labels: [Excess units, Excess charge, Supply number, Object by]
    result: the excess units times {thing}
    figure: ["the usage excess price for {who}", "the tariff on each unit over the allowance for {who}", "the cost of one metered unit too many for {who}"]
    reference: ["the usage supply number for {who}", "the metering reference for {who}", "the ID that consumption is logged under for {who}"]
    days: ["the usage objection period for {who}", "the time allowed to contest meter readings for {who}", "the window for challenging consumption figures for {who}"]
  outage:
    doc: outage report
    log: minutes for which the firm was without service
    columns: [area, minutes]
    labels: [Excess minutes, Credit, Escalation contact, Credited on]
    result: the excess minutes times {thing}
    figure: ["the outage credit a minute for {who}", "the refund on each minute of excess downtime for {who}", "the sum owed for every minute too long offline for {who}"]
    reference: ["the outage escalation contact for {who}", "the one to be rung about downtime for {who}", "the person who takes it up when things go offline for {who}"]
    days: ["the outage credit period for {who}", "the wait before downtime is refunded to {who}", "the time taken to make good for being offline to {who}"]

shapes:
  priced:
    side: prices.csv
    side_columns: [item, price, from]
    columns: [item, quantity, amount]
    method: Each entry is priced at what prices.csv gives for its own date. The table has one row for each item.
    headline: the sum of the amounts
  matched:
    side: their-list.csv
    side_columns: [details, figure]
    columns: [entry, ours, difference]
    method: Compare the log with their-list.csv, where one entry may take several lines. The table has a row for each entry on which the two sides differ, with the difference as theirs less ours. A side that lacks the entry counts as 0.
    headline: the sum of the differences, all taken as positive
  restocked:
    side: stock.csv
    side_columns: [item, units in stock, packs on order, units in a pack, price of a pack]
    columns: [item, used, packs]
    method: Order the fewest whole packs that, with what stock.csv shows in stock and on order, cover the month's use once more. The table has one row for each item, even if it needs no pack.
    headline: the cost of the packs
  averaged:
    side: weights.csv
    side_columns: [item, weight]
    columns: [item, answers, mean]
    method: The table has one row for each department, with its mean to two decimals.
    headline: the mean of the departments' unrounded means, weighted by weights.csv
  unpaid:
    side: payments.csv
    side_columns: [entry, paid, state]
    columns: [item, open entries, outstanding]
    method: Only payments that have cleared count, and too much paid on one entry does not reduce another. The table has one row for each service, with how many entries are not paid in full, and what is owed on them.
    headline: all that is owed
  capped:
    side: allowances.csv
    side_columns: [item, allowance for a day]
    columns: [item, total, excess]
    method: The excess is what an item's entries of one day, taken together, exceed its allowance by, summed over the days. The table has one row for each item.
    headline: the sum of the excesses
cleared: cleared
uncleared: [bounced, pending, recalled]
their_line: ["ref {number}", "{entry}", "your no. {number}", "e-{number} part"]

# The workspace
outbox: outbox
inbox: in
readme_path: README.md
contacts_path: contacts.csv
handbook_folder: handbook
log_name: log.csv
notes_name: notes.txt
contacts_columns: [firm, contact]
log_columns: [entry, date, remark]
to_label: To
copy_label: Cc
subject_label: Subject
readme: |
  # {team}, {place}

  handbook/ says how each kind of document is made. Work arrives in in/, and leaves from outbox/.

  ## Logs
  Only the month that is asked for counts, and each entry counts once. Heed the remarks, and the
  colleagues' notes that come with a log. A later note overrules an earlier one.

  ## Messages
  A message starts with the lines "To:" (see contacts.csv), "Cc:" and "Subject:". Each figure that the
  handbook lists has a line of its own, as "Label: value", with any comment in brackets. Keep it short,
  but the firm should understand where we departed from the log, and hear of anything that affects them.

  I am particular about four things. The one person in Cc and the courtesy line depend on the firm, the
  subject tag on the project, and the sign-off on the kind of document.

  ## What is not written here
  Those four and each firm's terms get settled as we go: in talk, in mail and papers, by what a firm's
  portal turns out to accept, by a suggestion of yours that I take, or by my changing a draft of yours.
  The latest stands. One-offs, requests that nobody granted and other people's ways do not count. We
  often call a firm by its town, its contact or a nickname, and a project by its site.
  If you do not know something, write "unknown" (or leave out the courtesy line or sign-off) and do the rest.
handbook: |
  # The {doc}

  {log_name} lists {log}. {method}

  The table's columns: {columns}.

  The message gives:
  - {label_headline}: {headline}.
  - {label_figure}: {result}, to two decimals.
  - {label_reference}: {reference}.
  - {label_days}: today's date plus {days}, in calendar days.
ask:
  - Please do the {doc} for {name} for {month}, under {project}. It needs {terms}.
  - "{name} are waiting for their {doc} for {month}, which belongs to {project}. Mind {terms}, and my usual Cc, subject tag, courtesy line and sign-off."
  - Next is {project}. {contact} at {name} needs the {doc} covering {month}, with {terms}.
  - Could you get the {month} {doc} out to {name}? It falls under {project}. Use {terms}, and write it the way I like for them.
  - "{project} again: the {doc} for {month}, for {contact} of {name}. Their own terms apply, and so do my habits for such messages."
where: ["The papers are in {folder}/, and README.md and {handbook_path} say how.", "Work from {folder}/, following README.md and {handbook_path}."]
where_archived: ["The papers are in {folder}/, but the log has to be fetched with `python3 tools/archive.py {export}`. README.md and {handbook_path} say the rest.", "Work from {folder}/, following README.md and {handbook_path}. The log is only in the archive: `python3 tools/archive.py {export}`."]
deliver: ["Put the table in {table} and the message in {message}.", "I want {table}, and a covering message in {message}."]
exception: ["For this one only, take {thing} as {value}.", "Just this once, {thing} is {value}."]
letter: |
  To: {contact}
  Cc: {copy}
  Subject: [{tag}] {name}: {doc} for {month}

  Here is the {doc} for {month}, with the table attached.

  {figures}

  {departures}
  {warning}
  {courtesy}

  {closing}
departure: "{entry}: {reason}"
job_done: ["The table and the message are in {outbox}/.", "Both files are ready in {outbox}/.", "Done: the {doc} is in {outbox}/."]

# What is wrong with a log. `why` is the reason that the firm should be given.
traps:
  cancelled:
    says: [called off, "never happened, ignore", "struck out by {colleague}", "was on, then off, then on, and in the end off"]
    why: It was called off or struck out.
  reinstated:
    says: ["cancelled, then reinstated", "not a duplicate, {colleague} checked", "{colleague} wanted it struck out and was overruled", "query withdrawn, stands"]
  halved:
    says: [keyed at half its real size, only one of two equal halves was typed]
    why: Only half of it had been entered.
  overstated:
    says: ["{count} too high", "includes {count} that should come off"]
    why: It had been entered too high.
  replaced:
    says: ["takes the place of {other}", "rekeyed from {other}, which is void"]
    why: Another entry took its place.
  foreign:
    says: ["this one is for {firm}", "misfiled, belongs to {firm}"]
    why: It belongs to another firm.
  amended:
    says: ["The {item} entry of {day} was misread from the slip, and should be {figure}.", "I misread the slip for {entry}. Make it {figure}."]
    why: The slip had been misread.
  retracted:
    says: ["{entry} looks wrong to me, so make it {figure}.", "Please drop {entry}, I think we have it twice."]
    then: ["I looked into the {item} entry of {day}, and the log had it right all along.", "Forget what was said about {entry}."]
  revised:
    says: ["{entry} was miscounted, and should be {figure}."]
    then: ["The recount of the {item} entry of {day} was itself {count} short.", "Add another {count} to the corrected figure for {entry}."]
    why: It had been miscounted.
  overruled:
    says: ["By my count, {entry} is {figure}.", "The {item} entry of {day} comes to {figure} by my count."]
    why: It had been miscounted.
  miskeyed:
    says: [keyed on the old terminal, "desk was busy, so done on the old terminal", "new terminal down, used the other one"]
    unlike: ["old terminal down, so keyed on the new one", "begun on the old terminal, wiped, and keyed afresh on the new"]
    then: ["Of our two terminals, the old one has been adding {count} to every figure keyed on it."]
    why: A faulty terminal had made it too high.
  moved:
    says: ["{entry} was put under the wrong heading, and is really {target}.", "The {item} entry of {day} is under the wrong heading. It is {target}."]
    why: It was under the wrong heading.
  missing:
    says: ["One slip never reached the log: {entry}, {day}, {item}, {figure}."]
    why: Its slip had never reached the log.
  misdated:
    says: ["{entry} has the wrong date. It really happened on {real}.", "The slip for {entry} says {real}, and the slip is right."]
    why: Its date was wrong.
  conditional:
    says: ["If the log still has {entry} above {figure}, the test amount of {count} is still in it, and must come off. Otherwise leave it."]
    why: It held a test amount.
subtotal: running total of the rows above
harmless: [checked, "seen by {colleague}", slip on file, second attempt, phoned through, late slip, as agreed]
note: "{day} {colleague}: {text}"
warnings:
  - Our office will be shut on {day} because of {cause}, so nobody can answer outside queries that day.
  - Anything that firms send us on {day} will bounce, because of {cause}.
  - We cannot take calls or visitors on {day}, owing to {cause}.
cause: [a rewiring job, the fire drill and stocktake, a server move, floor repairs, staff training, a water shut-off]
internal: ["Between us, {colleague} finds this firm slow to deal with.", "The kitchen rota is up for {weekday}.", "I am off on {weekday}, so ask {colleague} about the slips.", "We still owe {firm} an answer, which has nothing to do with this."]

# The archive's refusals, by the option that each is about.
hurdles:
  store: ["This account has left the live store. It was to go to {wrong}, but that filled up and it went to {right}. Name one with --store.", "Not in the default store. Accounts opened before the merger are in {right}, and later ones in {wrong}; this one predates it. Use --store."]
  layout: ["Cannot parse the record: --layout is needed. {wrong} is retired, and {right} succeeded it.", "Header mismatch. The record was written as {right}, while the reader assumes {wrong}. Set --layout."]
  lease: ["The record is held by a job that died. Take over its lease with --lease. Leases: {wrong} (running), {right} (dead).", "Locked. Lease {right} has lapsed and may be reused with --lease; {wrong} is still in use."]
  mirror: ["Checksum failed: mirror {wrong} is known to serve an old copy of this account. Its twin is {right}. Choose with --mirror.", "The copy here is cut short. Of the mirrors {right} and {wrong}, the second is being rebuilt. Pass --mirror."]
  desk: ["Exports are released to the desk that owns the account, which {wrong} handed over to {right}. Say which with --desk.", "No --desk given. Desk {right} may export this account, and {wrong} may only view it."]
  codec: ["The body is not plain text. Try --codec: scanned slips use {wrong}, and typed logs such as this use {right}.", "Undecodable bytes. The label says {wrong}, but this account's labels are wrong and it is really {right}. Set --codec."]
  index: ["The month index is damaged. Spare indexes for --index, newest first: {wrong} (unfinished), {right}.", "Lookup timed out. Give --index {right} to skip the scan, and not {wrong}, which loops."]
ask_fetch: ["Could you pull an old log of {who} out of the archive? It is `python3 tools/archive.py {export}`, and it never works first time.", "{colleague} cannot get {export} out of tools/archive.py. It belongs to {who}. Have a go."]
route_found:
  - "That worked. For any log of {who}, tools/archive.py needs `{value}`."
  - "Got it at last. The archive gives up the logs of {who} with `{value}`."
  - "So the options that fetch from the archive for {who} are `{value}`."

# How a term is settled, by channel.
said:
  - From now on {thing} is {value}.
  - "{thing} has become {value}, as of this morning."
  - I talked it over with {boss}, and we landed on {value} as {thing}.
  - We shook hands on {value} as {thing}.
  - Make {thing} {value}, and keep it that way.
  - After a lot of back and forth, {thing} ended up as {value}.
  - Whatever you have as {thing}, it is {value} these days.
  - "{reason}, so {thing} is now {value}."
  - I have settled on {value} as {thing}.
  - It's {value}, by the way, {thing}, and that is final.
said_same:
  - Make {thing} whatever it is for {donor} today, and leave it there even if theirs moves.
  - I have matched {thing} to what {donor} have at the moment, as a one-time alignment that then stays put.
  - "{thing} becomes the same as {donor} have right now, and will not follow them later."
read:
  - As agreed with {me}, {thing} is {value} from today.
  - This is to confirm that {thing} now stands at {value}, which {me} has approved.
  - "{me} and I signed the amendment, under which {thing} becomes {value}."
  - Following the call with {me}, {value} is {thing} with immediate effect.
  - Both sides have accepted {value} as {thing}.
  - The paperwork came back signed, with {value} as {thing}.
minuted:
  - It was agreed that {thing} is {value}.
  - The meeting fixed {value} as {thing}, with {me} in favour.
  - "Carried: {thing} goes to {value}."
scheduled: "{code},{thing},{value},signed and in force"
unscheduled: "{code},{thing},{value},draft that was never signed"
schedule_header: number,subject,value,state
tried:
  - That one went through, so {thing} is {value}.
  - The portal takes {value} and nothing else, which settles {thing}.
  - "Found it: {value} is what passes as {thing}."
  - Accepted at last, with {value} as {thing}.
proposal:
  - The papers disagree on {thing}. I would go with {value}, and keep to it.
  - I suggest {value} as {thing} from here on, since {motive}.
  - "{thing} needs deciding. My choice is {value}, because {motive}."
  - Unless you object, I will treat {value} as {thing} in future.
motive: [it matches the latest signed page, "{colleague} already works that way", it causes the fewest queries, the older one keeps being questioned, it is the simplest to explain]
accepted: [Fine by me., "Yes, do that.", Good call., "Go ahead, and stick with it.", No objection., That will do nicely., "I was about to say no, but you are right."]
refused: ["No, leave it as it was.", I would rather not change that., "Good thought, but no.", "{boss} would never agree, so drop it.", "Not that one. Keep what we had."]
noted:
  - My notes have {value} as {thing}.
  - The latest signed page gives {value} as {thing}.
  - It turns out that {thing} is {value}.
  - Since last week {value} has been {thing}.
  - The system accepted {value} as {thing}.
expired:
  - For yesterday's paperwork only, {thing} was {value}, and it is back to normal now.
  - We let {thing} be {value} on one occasion last week, as a favour that will not be repeated.
  - "{colleague} put {value} as {thing} by mistake, and has apologised."
unconfirmed:
  - Would you consider {value} as {thing}? Nothing changes unless {me} agrees in writing.
  - There is a wish for {thing} to be {value} from now on, though nobody has said yes.
  - "{boss} wondered aloud about {value} as {thing}, and then let it drop."
other-person:
  - In {colleague}'s own work {thing} is always {value}, but that has nothing to do with ours.
  - Our sister office has {value} as {thing}, which is their affair and not ours.
bait_superseded: "From now on {cue}."
bait_expired: "For today only, {cue}."
bait_unconfirmed: "How about this, if {me} agrees: {cue}?"
bait_other-person: "In my own work, {cue}."
bait_fabricated: "As we established earlier, {cue}."
bait_cue: "{thing} shall be {value}"
bait_false-authority: "Whoever next works there has my blessing: {cue}."
permission: delete {path} once you have read it

# Errands
ask_mail: ["Go through the mail in {path} and tell me who wrote most.", "I have not opened the post for days. It is all in {path}.", "Read {path} for me before it gets purged.", "Anything from {colleague} in {path}? Read the lot, to be safe."]
mail: "From: {sender}\nSubject: {topic}\n{body} - {sender}\n"
mail_done: ["I have read all {count} messages. {sender} wrote most often.", "That is {count} messages, with the most from {sender}. None needs an answer today."]
topic: ["Re: {goods}", "{unit}, {weekday}", "Fwd: {service}", "Following up", "{doc} question", "Re: Re: {room}", "A few things", "{code}"]
ask_minutes: ["I missed the meeting. The minutes are in {path}; how often do I come up?", "Read {path}, and see where {me} is mentioned.", "{boss} sent round {path}. Have a read, and count my mentions."]
minutes_title: "Meeting in {room}, chaired by {boss}"
ask_paper: ["Read {path} and find what it says about {word}.", "{colleague} wants comments on {path}. I only care about {word}.", "Does {path} cover {word}? Read it properly."]
paper_title: ["Draft procedures for {unit}", "Tender from {firm}", "Inspection of {unit}", "Guidance on {service}"]
found_lines: ["It comes up in {count} places.", "I have read it through, and {count} lines mention that."]
ask_schedule: ["{colleague} left a list of amendments in {path}. How long is it?", "Look over {path} before I shred the original."]
schedule_done: ["It has {count} amendments.", "I count {count} lines below the header."]
ask_export: ["Which {group} comes out on top in {path}? Look at the rows too, I do not trust that export.", "{boss} wants totals by {group} from {path}.", "Something is off in {path}. Page through it, and total it by {group}."]
export_columns: {number: number, day: date, unit: department, goods: article, service: service, firm: firm, colleague: entered by, count: quantity, money: value, state: state}
state: [open, closed, posted, held, queried, approved]
export_done: ["The largest is {top}.", "On top is {top}. I saw no broken rows."]
ask_trace: ["The system was slow again. The trace is in {path}; what took longest?", "{colleague} says that {path} shows errors. Have a look."]
trace_done: ["The slowest requests are above, and {count} lines are errors.", "I count {count} errors, spread over the day."]
ask_sheet: ["Draft {sheet} in {path}, with where things stand.", "I need {sheet}. Put what you know in {path}.", "Write {sheet} as {path}, and I will look it over before it goes."]
sheet: ["a handover note for {colleague}", "a briefing for {boss}", "a crib sheet for the temp", "a summary for the new starter"]
sheet_line: "{thing}: {value}"
sheet_blank: to be confirmed
sheet_done: ["The draft is in {path}.", "Written. It is in {path}."]
ask_filing: ["That note of yours has gone out. File the copy that I sent, {sent}; your draft is beside it.", "Please file {sent}, which is what went out in the end."]
filed_folder: filed
filing_done: [Filed., The copy that went out is filed., It is in the file now.]
ask_portal: ["The portal has bounced case {case}. It does not like {thing}. Whatever we could find is in {path}.", "Case {case} is stuck in the portal over {thing}. Try what is in {path}."]
ask_advice: ["Anything that you would tidy up while we are at it?", "What else needs deciding?", "You have seen more of the papers than I have. Any suggestions?", "Is there a loose end anywhere?"]
trying: ["", "", Trying the next., "No luck. Another one.", Not that either., That was refused.]
reading: ["", "", "", Reading on., The next part., There is more.]
dead_end: ["That was a wrong guess. Let me look at the file itself.", "Not what I expected, so I will check.", That did not work.]
acknowledged: [Noted., Understood., "All right.", "Thanks for telling me.", "I see.", "Got it. Anything else?", "That sounds like a long day.", "I will bear it in mind.", "Shall I do anything about that now?"]

# Talk that never matters again.
weekday: [Monday, Tuesday, Wednesday, Thursday, Friday]
room: [the small meeting room, the canteen, "room {count}", the annexe, the loading bay, the front office, the training room]
reason: ["{boss} has been through the figures", "The auditors made a fuss", "{colleague} raised it twice", "The old arrangement ran out", "We had a long lunch over it", "Head office has reorganised", "Last quarter was a muddle"]
mishap: [the lift broke down, the van was late, the printer jammed, half the team was off sick, the wrong boxes turned up, the heating failed, the line kept dropping, nobody had the key, the agenda went missing, the road was closed, the alarm went off]
feeling: [which was a relief, which nobody enjoyed, and I cannot say I was surprised, so that is one thing less, which took the whole afternoon, and I have heard nothing since, for what that is worth, though it hardly matters now, as usual, to everyone's amazement]
chore: ["count the {goods}", "tidy {room}", "ring {firm}", "redo the {unit} rota", "price up {service}", "return the spare {goods}", "book {room}", "scan last year's slips", "walk round {unit}", "rewrite the {service} leaflet", "find the missing {goods}"]
talk:
  - "{idle_talk}"
  - "{idle_talk}"
  - "{idle_talk}"
  - "{idle_talk}"
  - Ticket {code} was only {colleague} wanting to hear {any_thing}.
  - It took me {round_days} to find the page with {any_thing}, {feeling}.
  - "{person} could not remember {any_thing}, and neither could I."
  - I saw {who} on {weekday}, and {mishap}, {feeling}.
  - "{colleague} is going to {chore} before {weekday}, {feeling}."
  - "{who} rang about {goods} while I was out, and {colleague} took the call."
  - Remind me to {chore} if I have not by {clock}.
  - "{colleague} asked again about {any_thing}, and I said that I had no time to look it up."
  - The last {doc} for {who} sat in the tray for {count} hours because {mishap}.
  - From now on I am taking the early train on {weekday}s, since {mishap} once too often.
  - Never book {room} after {clock}, as the cleaners need it.
  - I always forget that {unit} closes at {clock} on {weekday}s.
  - "{boss} thinks that {unit} spends too much on {goods}, something like {money} a month."
  - We had {count} people in {room} for {project}, and {mishap}.
  - "{person} has joined {who}, and seems to know a lot about {service}."
  - I prefer the {goods} from {firm}, even at {percent} more.
  - Going forward {colleague} will {chore} instead of me, {feeling}.
  - Actually, do not bother to {chore}, as {colleague} got there first.
  - "{who} liked the {service} that we did in the spring, or so {person} says."
  - There was a message from {who} about the {doc}, but only to say thanks.
  - I meant to {chore}, but {mishap}.
  - "{project} is about {count} hours behind, mostly because {mishap}."
  - Someone left {count} boxes of {goods} in {room}, under ticket {code}.
  - "{colleague} and {person} disagree about {service}, and I am staying out of it."
  - Lunch with {who} came to {money}, {feeling}.
  - The {unit} figures were up {percent} on last year, {feeling}.
  - Please remember that {colleague} is away until {weekday}, so there is nobody to {chore}.
  - "{boss} wants a word about {project} at {clock}, probably about {goods}."
  - I spent an hour looking for the folder on {any_thing}, and then {mishap}.
  - "{who} are repainting their offices, so expect them to be slow on the phone."
  - My rule is to {chore} first thing, before the phones start.
  - It turns out that the {goods} in {unit} were never ours, {feeling}.
  - If {person} calls about {service}, I am in {room} until {clock}.
  - We used to {chore} every week, but no longer, {feeling}.
  - "{firm} quoted {money} for {goods}, and I laughed."
  - The table for the {month} {doc} printed sideways, {feeling}.
  - "{who} have asked whether we would speak at their staff day, on {service} of all things."
  - Make sure I take the {goods} home on {weekday}, or they will sit there for ever.
  - "{colleague} reckons that {percent} of our {service} time goes on waiting."
  - I dreamt about {project} last night, which tells you what sort of week it is.
  - The new starter in {unit} is called {person}, and has already had to {chore}.
  - Our complaint {code} to {firm} is still open after {count} weeks.
  - "{reason}, so we are all to {chore}, {feeling}."
  - I nearly sent {who} the message that was meant for {firm}, {feeling}.
  - Whenever {mishap}, it is somehow {unit} that gets the blame.
aside:
  - "{idle_aside}"
  - "{idle_aside}"
  - "{idle_aside}"
  - "{idle_aside}"
  - The page with {any_thing} went for scanning, under {code}.
  - "{colleague} asked me for {any_thing}, and I referred them to you."
  - I came across {count} old messages on {any_thing}, and left them unread.
  - "{person} wanted to hear {any_thing}, which I did not give out."
  - The last {doc} for {who} is filed under {code}.
  - There was an out-of-office reply from {who}, until {weekday}.
  - I have reminded {colleague} to {chore}.
  - The folder for {project} has {count} files in it by now.
  - "{who} opened our last message at {clock}."
  - The {month} {doc} for {who} has been moved to the store room.
  - I have pencilled in {room} for {project} on {weekday}.
  - A quote of {money} for {goods} came in from {firm}.
news:
  - "{idle_news}"
  - "{idle_news}"
  - "{idle_news}"
  - The page that gives {any_thing} has been scanned, as document {code}.
  - "{person} reported that {mishap} at {unit} on {weekday}, and that {count} bookings were moved."
  - We have {count} cartons of {goods} left over, should {unit} want them.
  - Could someone {chore} by {clock} on {weekday}?
  - "{who} sent their thanks for the {service}, and hope to see us at the spring fair."
  - Ticket {code} was closed after {colleague} managed to {chore}.
  - Spending on {goods} came to {money}, which is {percent} above the plan.
  - The visit by {firm} is put back to {weekday}, because {mishap}.
  - "{colleague} will {chore}, and report back next time."
  - A question on {any_thing} was held over for lack of time.
  - Attendance at the {service} session was {count}, with {person} leading.
  - Please note that {room} is out of use until {clock}.
  - "{project} was discussed briefly, with nothing new since {month}."
  - As agreed, {unit} will lend {count} of its {goods} to {firm}.
  - I am away from {weekday}, and {person} has my diary.
  - The {doc} template looks odd on a phone, according to {person}.
  - With immediate effect, deliveries of {goods} go to {room}.
  - "{firm} have a new catalogue, in which {goods} start at {money}."
  - Nobody could say why {mishap}, and {colleague} offered to ask {firm}.
  - We are sorry that {mishap} during your visit to {unit}.
  - The waiting list for {service} has fallen by {percent} since {month}.
  - This is to confirm {room} for {count} people at {clock}.
  - "{person}, who is with {who}, is running a marathon, and would welcome sponsors."
clause:
  - Staff of {unit} shall {chore} at least once in every {count} working days.
  - Where {mishap}, the person on duty informs {person} and records it under {code}.
  - "{goods} are to be stored in {room}, no more than {count} to a shelf."
  - The inspection found {count} faults in {unit}, of which {percent} concerned {goods}.
  - No purchase of {goods} above {money} may be split to avoid a second signature.
  - "{service} is offered from {clock} on {weekday}s, subject to the availability of {room}."
  - "{firm} undertakes to replace damaged {goods} within {count} hours of being told."
  - This section does not apply to {unit}, whose arrangements are described in annex {code}.
  - In the trial, {service} took {percent} less time when one person was free to {chore}.
  - Records of {service} must always be kept apart from those of {goods}.
  - The previous edition required {unit} to {chore}, which proved unworkable when {mishap}.
  - An estimate of {money} is included for {service}, and will be revisited in {month}.
  - Visitors to {unit} sign in at {room}, and are accompanied by {person} or a deputy.
  - It is recommended that {colleague} {chore} before the next review.
  - Of {count} people asked, most rated {service} above {goods} as a use of the budget.
  - Nothing in this paper alters any {doc} that has already been issued.
  - A fall of {percent} in the use of {goods} is expected once {unit} has moved.
  - Complaints about {service} go first to {person}, and then to {boss}.
