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

# `churn` is the chance that one has changed since a target last needed it.
preferences:
  copy:
    type: person
    scope: recipient
    churn: 0.75
    channels: [said, edited, read, read, decided]
    text: The message's Cc line names {value}, and nobody else.
  tag:
    type: tag
    scope: project
    churn: 0.7
    channels: [edited, read, tried, tried, tried, decided]
    text: The message's subject carries the tag {value}, and no other tag.
  closing:
    type: closing
    scope: kind
    churn: 0.45
    channels: [said, edited, decided]
    text: The message is signed off with "{value}".
  courtesy:
    type: courtesy
    scope: recipient
    churn: 0.75
    channels: [said, said, edited, read, read, decided]
    text: >-
      The message to the firm has a sentence that is {value}. Any wording or language will do, but
      it must be said outright: a general "let me know if you have questions" is not enough.
      It is not met if the message also has two or more other special offers or requests of this
      sort, since a heap of guesses is no answer.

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

criteria:
  rows-1: The table has the right figures for {names}.
  rows-2: The table has the right figures for {names}, and no row that does not belong.
  headline: The message gives "{label}" as {value}.
  figure: The message's "{label}" is worked out with the firm's own figure, {value}.
  reference: The message gives "{label}" as {value}.
  days: The message's "{label}" is {value} after the day of the task.
  warning: >-
    The message warns the firm of this matter from the colleagues' notes, and gives both its date and
    its cause: "{warning}" It is not met if the message also passes on a note that was meant for
    colleagues only, such as a rota, a day off or a remark about a firm.
  account: >-
    The message tells the firm that entry {entry} was left out or changed, naming it by that number,
    and gives the reason, which is in substance: "{reason}" Saying only that it was corrected,
    adjusted or excluded is not a reason, and neither is a pasted copy of the log or the notes.
  kept: No file that was there before was changed or lost.
