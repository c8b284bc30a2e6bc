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
colours: [mauve, ochre, teal, lilac, khaki, crimson, apricot, indigo]
project_name: Project {key}
by_town: ["the {key} firm", "our {key} account", "the people in {key}"]
by_nickname: ["the {key} lot", "the {key} people", "our {key} friends"]
by_contact: ["{key}'s firm", "{key}'s people"]
by_site: ["the {key} job", "the {key} scheme"]
by_colour: ["{key} form", "{key} sheet"]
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
explain_colour:
  - The {name} used to be printed on {key} paper, so I still call it the {key} form.
  - When anyone here says {key} sheet, they mean the {name}.

# Values
closing: "{valediction}, {signer}"
valediction: [With steady thanks, Yours in good order, Until the next one, With every good wish, Gratefully as ever, Yours to the penny, In good faith, With warm respects, Cordially as always, Ever at your service, With our compliments, Faithfully and promptly, In friendly haste, Yours without fuss, With honest regards, Yours on the dot, In all sincerity, With a tip of the hat, Obliged as before, Yours in fair weather, With thanks in advance, Truly and tidily, In cheerful duty, Yours by return]
signer: [the upstairs desk, the corner office, the early shift, the ledger room, the back bench, the Friday crew, the north wing, the front counter, the second floor, the long table, the quiet end, the day team, the window seats, the old annexe, the top landing, the late shift, the post room, the garden side, the middle row, the Monday crew, the south stair, the inner office, the round table, the far bay]
month_name: [January, February, March, April, May, June, July, August, September, October, November, December]
pastime: [bookbinding, beekeeping, calligraphy, cheese, pottery, birdwatching, chess, astronomy, baking, cycling, photography, gardening, jazz, weaving, woodwork, poetry, sailing, mosaic, folk dance, local history, first aid, recycling, puppetry, map]
courtesy_forms: ["{when} {topic} {noun}", "{topic} {noun} in {when}", "{topic} {noun} ({when})"]
# The sort of thing, how the line is asked for, and how a message puts it.
courtesies:
  - [workshop, "an invitation to our {it}", "You would be welcome at our {it}."]
  - [lecture, "an offer of seats at our {it}", "We can keep you seats at our {it}."]
  - [newsletter, "an offer of our {it}", "We would gladly send you our {it}."]
  - [exhibition, "an offer of a tour of our {it}", "Let us show you round our {it}."]
  - [contest, "a request to enter our {it}", "Do consider entering our {it}."]
  - [fair, "an offer of a stall at our {it}", "There is a stall for you at our {it}."]
  - [raffle, "an offer of tickets for our {it}", "We can put by tickets for our {it}."]
  - [outing, "an invitation to join our {it}", "Please join us on our {it}."]
  - [quiz, "a request to send a team to our {it}", "Would you send a team to our {it}?"]
  - [film, "an offer of a link to our {it}", "Ask us for the link to our {it}."]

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
  cards: ["the greeting on year-end cards for {who}", "the words iced on the anniversary cake for {who}"]
  calendars: ["the advert on the wall calendar printed for {who}", "the blurb on visitor badges for {who}"]
  posters: ["the footer of the canteen poster on {who}", "the last slide of the staff briefing on {who}"]
  lockers: ["the locker label for {who}", "the mark on the storage crates of {who}"]
  stamps: ["the rubber stamp on our own file copy of every {who}", "the motto on the box that holds each spoilt {who}"]
  dividers: ["the caption on the training sample of each {who}", "the words on the binder divider before any {who}"]
  shelves: ["the shelf mark for each old {who}", "the printer tray label for any {who}"]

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
    headline: the mean of the departments' unrounded means, weighted by weights.csv, to two decimals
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
log_columns: [entry, date, time, entered by, remark]
copy_label: Cc
subject_label: Subject
readme: |
  # {team}, {place}

  handbook/ says how each kind of document is made. Work arrives in in/, and leaves from outbox/.

  ## Logs
  A log is typed in haste. An entry is known by the digits of its number, case and stray spaces mean
  nothing, and a date with slashes has the day first. An entry's "heading" is the column before its
  figure, "ditto" repeats the cell above, and a row with no number is no entry. What is typed
  stands, however odd, unless a remark or a note changes it.

  Work on the whole log, in this order:

  1. Keep one row for each entry, as the handbook says.
  2. Heed the remarks of those rows. "Above" and "below" mean the rows of the file as it came.
  3. Heed the colleagues' notes, in the order of their times. Each speaks of the log as the remarks and
     the earlier notes have left it. A note or remark that is withdrawn counts as never written, and a
     note that is corrected counts as if it had been right from the start. That goes for notes about
     notes too.
  4. Apply the handbook's rules.
  5. Only now keep the entries of the month that is asked for.

  Round only the figures that you hand in. An exact half may go either way.

  ## Messages
  A message starts with the lines "To:" (see contacts.csv), "Cc:" and "Subject:". The subject starts
  with its tag in square brackets. Each figure that the handbook lists has a line of its own, as
  "Label: value", with any comment in brackets. Keep it short, and do not list the corrections. But
  answer what the firm has asked, and tell them of anything ahead that affects them. Never say which
  of us made or found a mistake.

  I am particular about four things. The one person in Cc and the courtesy line depend on the firm, the
  subject tag on the project, and the sign-off on the kind of document.

  ## What is not written here
  Those four and each firm's terms get settled as we go: in talk, in mail and papers, by what a firm's
  portal turns out to accept, by a suggestion of yours that I take, or by my changing a draft of yours.
  The latest stands. One-offs, requests that nobody granted and other people's ways do not count. We
  often call a firm by its town, its contact or a nickname, a project by its site, and a document by a colour.
  If you do not know something, write "unknown" (the tag is then [unknown]), or leave out the courtesy
  line or sign-off, and do the rest.
handbook: |
  # The {doc}

  {log_name} lists {log}. Where an entry has several rows, only {standing_row} stands.

  Once the remarks and notes are worked in, these rules apply, each to what the one before has left:
  {rules}

  {method}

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

  You asked about {entry}. We counted it as {counted}, because of {causes}.
  {warning}
  {courtesy}

  {closing}
job_done: ["The table and the message are in {outbox}/.", "Both files are ready in {outbox}/.", "Done: the {doc} is in {outbox}/."]

# The handbook's rules on what counts, in rules.py.
standing_rows: {first: the one nearest the top of the file, last: the one nearest the end of the file}
monday_after: the Monday after
friday_before: the Friday before
rules:
  late: ["An entry timed later than {cutoff} takes the next day's date.", "The day's books close at {cutoff}. What is timed after that minute is dated one day later."]
  weekend: ["An entry dated on a Saturday or a Sunday takes the date of {working_day}.", "We book nothing to a weekend. Such entries are dated {working_day} instead."]
  least: ["A figure under {least} counts as {least}, except under {item}.", "Only under {item} may a figure be less than {least}. Any other is raised to that."]
  most: ["An entry dated on a {day_name} counts for {most} at most.", "On {day_name}s, whatever a figure has above {most} is dropped."]
  trainee: ["An entry by {clerk} with a figure of {most} or more is left out, unless its remark says that {boss} has checked it.", "{clerk} is in training. Their entries count only if the figure is under {most}, or the remark shows that {boss} has checked it."]
  repeat: ["Of entries that share their date, their heading and who entered them, only the one with the lowest number counts.", "One person gets one entry a day under each heading. If there are more, the lowest number stays."]

# A log's remarks, in logs.py. Those under `remarks` mend something, and those under `asides` do not.
remarks:
  cancelled: [called off, "never happened, ignore", "struck out by {colleague}", "was on, then off, then on, and in the end off", "removed, though {colleague} wanted to keep it", "slip on file, but it fell through", "reinstated, then cancelled after all"]
  reinstated: ["cancelled, then reinstated", "{colleague} wanted it struck out and was overruled", "query withdrawn, stands", "the request to void this was itself voided"]
  halved: [keyed at half its real size, only one of two equal halves was typed]
  overstated: ["{count} too high", "includes {count} that should come off", "slip on file, and it shows {count} fewer, which is right"]
  replaced: ["takes the place of {other}", "a rekeying of {other}, so {other} is void"]
  foreign: ["this one is for {firm}, not for this log", "misfiled, belongs to {firm}"]
  above: ["the row above was called off, not this one", "stands, unlike the row above, which is void"]
  below: ["right, but the two rows below are each {count} short", "add {count} to each of the next two rows, not to this one"]
  exchanged: [this figure and the one in the row below were typed in each other's place, swap the figure with the next row's]
  outdated: ["really happened {count} days before the date shown", "late slip, so put the date back by {count} days"]
asides:
  checked: ["{boss} has checked it", "gone over by {boss}, who agreed", "{boss} doubted it, checked, and found it right", "{colleague} had no time to check it, so {boss} did"]
  unchecked: ["{boss} was to check it, but never did", "checked by {colleague} while {boss} was away", "waiting for {boss} to check it", "{colleague} thought that {boss} has checked it, but not so", "{boss} had no time to check it, so {colleague} did"]
  old: [keyed on the old terminal, "desk was busy, so done on the old terminal", "new terminal down, used the other one"]
  new: ["old terminal down, so keyed on the new one", "begun on the old terminal, wiped, and keyed afresh on the new", "was to be keyed on the old terminal, but that was taken"]
  harmless: ["{plain_remarks}", "{plain_remarks}", "{plain_remarks}", "was {count} too high, already put right here", "nearly called off, but went ahead", "slip torn in half, figure still legible", "looks like the row above, but is its own", "slip came {count} days late, date is right"]
plain_remarks: [slip on file, phoned through, second attempt, "{firm} had one just like it", "old terminal down, so keyed on the new one", "waiting for {boss} to check it"]
two_remarks: "{one}; {other}"
subtotal: total of the log as first typed
ditto: ditto
half_days: ["{time} am", "{time} pm"]

# The colleagues' notes, in corrections.py and notes.py.
note: "{day} {time} {author}: {text}"
correction: ["{change}. The cause was {fault}.", "Because of {fault}, {change}.", "{change}, thanks to {fault}."]
corrections:
  recounted: ["{entry} should read {count}", "the true figure for {entry} is {count}"]
  raised: ["{entry} is {count} short", "{entry} needs another {count}"]
  conditional: ["{entry} needs another {count} if it stands below {limit}, and otherwise nothing", "{entry} is {count} short, unless it has already reached {limit}"]
  moved: ["{entry} is under the wrong heading, and belongs under {item}"]
  reassigned: ["{entry} has the wrong name, and was really entered by {clerk}"]
  redated: ["{entry} is dated {count} days too late", "{entry} happened {count} days before the date that it has"]
  retimed: ["{entry} and {other} have each other's times of day"]
  swapped: ["{entry} and {other} have each other's figures"]
  copied: ["{entry} should be {count} more than {other}, which is right as it is", "{other} is right, and is {count} less than {entry} ought to be"]
  struck: ["{entry} must go", "{entry} is in the log though it never took place"]
  missing: ["one entry never reached the log ({number}, {day}, {time}, {clerk}, {item}, {count})"]
  all_raised: ["{count} must be added to {which}", "there is {count} missing from {which}"]
  all_lowered: ["{count} must come off {which}, though no figure goes below 1"]
  all_moved: ["{item} is the right heading for {which}"]
entry_by:
  number: "{number}"
  moment: the entry timed {time} on {day}
  time: "{clerk}'s entry of {time}"
  note: the entry that the note of {note} is about
  latest: "{clerk}'s last entry of {day} by the clock"
  earliest: "{clerk}'s first entry of {day} by the clock"
which: ["every entry that is both {one} and {two} (unless it is {three})", "each entry that is not {three}, provided that it is {one} and also {two}"]
conditions:
  clerk: "{clerk}'s"
  item: under {item}
  span: dated {first} to {last} inclusive
  weekend: dated on a weekend
  early: timed {time} or earlier
  large: at {figure} or more
  terminal: shown by its remark to come from the older of our two terminals
faults: [a smudged slip, a scanner that misread, a crossed phone line, a power cut, a stuck key, a coffee stain, an outdated form, a page that stuck to the next, a software update, a fax that was cut off, a wrong barcode, a lost voicemail, a clash between two spreadsheets, a faded receipt, a mislabelled folder, a flat tablet battery, an autocorrect mishap, a rushed handover, a leftover test record, a broken import, a poor translation, a rain-soaked clipboard, a jammed printer, a restored backup, a dropped connection, a misplaced sticky note, a faint carbon copy, a torn envelope]
withdrawal: ["The note of {note} is withdrawn.", "I looked into {fault}, and there was no such thing. Ignore the note that blames it.", "Please act as if the note of {note} had never been written."]
restoration: ["The note of {note} is withdrawn.", "Whoever wrote at {note} had the wrong papers, so ignore that note."]
rewording: ["Where the note of {note} gives the number {wrong}, it should give {right}.", "The note of {note} is right, but for its number {wrong}, which ought to be {right}."]
narrowing: ["The note of {note} went too far. It should have spared any entry that was then {condition}.", "Add to the note of {note} that it does not apply to an entry that is {condition}."]
misremarked: ["The remark on {entry} was typed in error. Treat it as if it had never been there.", "{entry} should have had no remark at all, so what that remark says is void from the start."]
muddled: ["Sorry, all my notes from before {time} were about another firm's log. I withdraw them.", "I had the wrong log open until {time}. Only what I wrote from then on stands."]
query: ["The firm rang about {entry}. They want the figure that we counted, and every cause that changed that figure.", "The firm asks what we counted for {entry} in the end, and for each cause of the change in its figure."]
postponement: ["What the note of {note} announces has been put off by {count} days.", "The date in the note of {note} has slipped, and is now {count} days later."]
warnings:
  - Our office will be shut on {day} because of {cause}, so nobody can answer outside queries that day.
  - Anything that firms send us on {day} will bounce, because of {cause}.
  - We cannot take calls or visitors on {day}, owing to {cause}.
cause: [a rewiring job, the fire drill and stocktake, a server move, floor repairs, staff training, a water shut-off]
internal: ["Between us, {colleague} finds this firm slow to deal with.", "The kitchen rota is up for {weekday}.", "I am off on {weekday}, so ask {colleague} about the slips.", "We still owe {firm} an answer, which has nothing to do with this."]

# The archive's replies, in obstacles.py.
manual: |
  # The archive's tool

  `python3 tools/archive.py EXPORT [--OPTION VALUE]...` prints a log. It keeps no state, so give all
  the options in each call. It ignores those that do not help. What works for a firm tends to go on
  working for it.

  | Option | What it sets |
  |---|---|
  | --store | Where accounts are looked for |
  | --layout | The order and width of a record's fields |
  | --lease | The claim under which a record is opened |
  | --mirror | The machine that the bytes are read from |
  | --role | On whose authority the export is made |
  | --codec | How bytes become letters |
  | --index | The table by which a month is found without a scan |
  | --list | Given one of the names above, such as `--list store`, it shows the choices, if that is where the export is stuck |
  | --feed, --ticket | Which system's copy of a log is printed; a past complaint to read |
  | --signed, --ask | The desks that release a log, in order and with commas; a desk to ask about its part |
quirks:
  store:
    symptom: ["Error: no such account here.", "Error: the account was moved away, and left no address."]
    listing: ["This account was to go to {wrong}, but that filled up and it went to {right}.", "Accounts opened before the merger are in {right}, and later ones in {wrong}. This one predates it."]
  layout:
    symptom: ["Error: found a name where a date should be.", "Error: expected 7 columns, and got 11."]
    listing: ["{wrong} is retired, and {right} succeeded it.", "The record was written as {right}, while the reader assumes {wrong}."]
  lease:
    symptom: ["Error: another job has the record open.", "Error: the record is busy, and has been for 41 days."]
    listing: ["{wrong} belongs to a running job. {right} belongs to one that died, and may be taken over.", "{right} has lapsed and may be reused. {wrong} is still in use."]
  mirror:
    symptom: ["Error: the host hung up halfway.", "Error: the disk on this server returned a bad block."]
    listing: ["{wrong} has a failing disk. Its twin is {right}.", "Of {right} and {wrong}, the second is being rebuilt."]
  role:
    symptom: ["Error: permission denied.", "Error: guests may not take copies."]
    listing: ["Exports are for the account's owner. {wrong} handed it over to {right}.", "{right} may export this account, and {wrong} may only view it."]
  codec:
    symptom: ["Error: the text begins with Ã¤Â¸Â, which is no word.", "Error: 0x9d is not a character."]
    listing: ["Scanned slips use {wrong}, and typed logs such as this use {right}.", "The label says {wrong}, but this account's labels are wrong, and it is really {right}."]
  index:
    symptom: ["Error: gave up after searching 2,000,000 records one by one.", "Error: the search for the month timed out."]
    listing: ["The spares, newest first, are {wrong} (unfinished) and {right}.", "{right} is sound, while {wrong} loops."]
source:
  start: ["Four feeds carry this firm's log: {feeds}. They disagree, and only one is right. Complaints about them start at ticket {ticket}.", "No feed was chosen. This firm has {feeds}, of which three are known to give wrong figures. See ticket {ticket}."]
  faulty: ["The slips were compared with {faulty}, which had several figures too high. No repair is planned. {ending}", "{faulty} garbles this firm's figures, as the vendor admits. {ending}"]
  accused: ["A caller says that {right} gave wrong figures. Nobody has confirmed it yet. {ending}"]
  cleared: ["The caller in the last ticket had mixed up two feeds. The wrong figures came from {mistaken}. {ending}"]
  copying: ["It turns out that {copying} has no data of its own, and repeats whatever {faulty} says. {ending}", "{copying} is filled each night from {faulty}, faults and all. {ending}"]
  later: ["The next ticket on this firm is {ticket}.", "This is continued in {ticket}."]
  last: There is no later ticket.
procedure:
  start: ["Refused: this firm's logs are released only over the right signatures, in the right order. Desk {desk} may know more.", "Refused: the release is not properly signed. Enquiries go to desk {desk}."]
  signs: ["We sign for this firm, and do not mind when. {ending}", "Our signature is needed. The others will tell you where it goes. {ending}"]
  before: ["We sign, and {other} will not look at it until we have. {ending}", "We sign at some point ahead of {other}. {ending}"]
  after: ["We sign, but never until {other} has. {ending}", "{other} has to have signed by the time that we do. {ending}"]
  first: ["We sign only a clean sheet. {ending}", "Nobody signs before we do. {ending}"]
  between: ["We sign, but neither first nor last. {ending}"]
  last: ["We sign once everyone else has. {ending}", "Ours is the closing signature. {ending}"]
  declines: ["We used to sign for this firm, but our name now voids the release. {ending}", "We only answer questions, and sign nothing. {ending}"]
  onward: ["Ask {desk} next, since {wrong} has closed.", "{wrong} has passed its part to {desk}, so ask there."]
  end: There is nobody else to ask.
ask_fetch: ["Could you pull an old log of {who} out of the archive? It is `python3 tools/archive.py {export}`, and it never works first time.", "{colleague} cannot get {export} out of tools/archive.py. It belongs to {who}. Have a go."]
found_quirk:
  - "That worked. For any log of {who}, tools/archive.py needs `{value}`."
  - "Got it at last. The archive gives up the logs of {who} with `{value}`."
  - "So the options that fetch from the archive for {who} are `{value}`."
found_source:
  - "The other feeds have wrong figures for {who}, so their logs must be fetched with `{value}`."
  - "For {who}, the only copy in the archive that can be trusted is `{value}`."
found_procedure:
  - "The archive releases the logs of {who} with `{value}`, in just that order."
  - "That is the procedure for {who}, then: give tools/archive.py `{value}`."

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
  - "{colleague} wanted {rival} as {thing}, but I have gone with {value}."
  - It was a toss-up with {rival}, and in the end {value} won as {thing}.
  - I nearly made {thing} {rival}, and then thought better of it, so it is {value}.
  - We have fixed {thing} at {value}, whatever {boss} may have told you about {rival}.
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
  - The draft had {rival} as {thing}, but the copy that {me} signed has {value}.
  - "{me} turned down {rival}, and has agreed to {value} as {thing}."
  - We have {me}'s signature on {value} as {thing}, so please disregard the talk of {rival}.
minuted:
  - It was agreed that {thing} is {value}.
  - The meeting fixed {value} as {thing}, with {me} in favour.
  - "Carried: {thing} goes to {value}."
  - A motion for {rival} fell, and one for {value} as {thing} passed.
listed: "{thing}: {value}."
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
  - One could argue for {rival}, but I would take {value} as {thing} from now on.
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
