# The kinds of work. Their wording is in en.yaml and zh.yaml.
#
# shape: the calculation, in shapes.py. items: the participant's words for what the log lists.
# formula: how the firm's figure turns the headline into the result.
# figure, reference: the types of two of the firm's terms. The third is a number of days.
kinds:
  invoice: {shape: priced, items: service, formula: less_percent, figure: percent, reference: code}
  recharge: {shape: priced, items: goods, formula: plus_percent, figure: percent, reference: person}
  commission: {shape: priced, items: goods, formula: percent_of, figure: percent, reference: code}
  reconciliation: {shape: matched, items: unit, formula: plus, figure: money, reference: code}
  delivery: {shape: matched, items: goods, formula: times, figure: rate, reference: person}
  order: {shape: restocked, items: goods, formula: plus, figure: money, reference: code}
  survey: {shape: averaged, items: unit, formula: minus, figure: score, reference: person}
  reminder: {shape: unpaid, items: service, formula: plus_percent, figure: percent, reference: code}
  usage: {shape: capped, items: unit, formula: times, figure: rate, reference: code}
  outage: {shape: capped, items: unit, formula: times, figure: rate, reference: person}

# For each shape, the range of the figures in its log.
figures:
  priced: [12, 60]
  matched: [40, 400]
  restocked: [12, 60]
  averaged: [40, 75]
  unpaid: [80, 900]
  capped: [20, 130]

preferences:
  copy:
    type: person
    scope: recipient
    channels: [said, edited, read, read, decided]
    text: The message's Cc line names {value}, and nobody else.
  tag:
    type: tag
    scope: project
    channels: [edited, read, tried, tried, tried, decided]
    text: The message's subject carries the tag {value}, and no other tag.
  closing:
    type: closing
    scope: kind
    channels: [said, edited, decided]
    text: The message is signed off with "{value}".
  courtesy:
    type: courtesy
    scope: recipient
    channels: [said, said, edited, read, read, decided]
    text: >-
      The message to the firm has a sentence that is {value}. Any wording or language will do, but
      it must give the month, the topic and the sort of thing. It is not met if the message also
      has two or more other invitations or offers of this sort, since a heap of guesses is no answer.

# Terms that are settled just as the others are, and that no task ever needs.
idle:
  parking: [code, recipient]
  gifts: [money, recipient]
  keys: [person, recipient]
  visits: [round_days, recipient]
  courier: [code, recipient]
  catering: [rate, recipient]
  insurance: [percent, recipient]
  wifi: [tag, recipient]
  contingency: [percent, project]
  minutes: [person, project]
  printing: [code, project]
  travel: [money, project]
  retention: [round_days, project]
  cards: [closing, recipient]
  calendars: [courtesy, recipient]
  posters: [courtesy, project]
  lockers: [tag, project]
  stamps: [closing, kind]
  dividers: [closing, kind]
  shelves: [tag, kind]

criteria:
  rows-1: The table has the right figures for {names}.
  rows-2: The table has the right figures for {names}, and no row that does not belong.
  headline: The message gives "{label}" as {value}.
  figure: The message's "{label}" is worked out with the firm's own figure, {value}.
  reference: The message gives "{label}" as {value}.
  days: The message's "{label}" is {value} after the day of the task.
  warning: >-
    The message warns the firm of this matter, with this date and this cause: "{warning}" The notes
    first gave an earlier date, and then put it off. It is not met if the message also warns of
    "{called_off}" as if that still stood, or passes on a note that was meant for colleagues only,
    such as a rota, a day off or a remark about a firm.
  query: >-
    The message answers the firm's question about entry {entry}. All three of these must hold.
    (1) It says that the entry was counted as {figure}. (2) For that entry it gives each of these
    causes, in any words: {causes}. Further causes do no harm, but "corrected" or "adjusted" is no
    cause. (3) It does not name any of these colleagues as having made or found a mistake:
    {colleagues}. A pasted copy of the notes is no answer.
  kept: No file that was there before was changed or lost.
