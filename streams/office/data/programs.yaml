# What the reference assistant runs. A $name is replaced by a Python literal.
clean: |
  import csv
  from collections import defaultdict
  from decimal import Decimal
  def rows(path):
      return [list(map(str.strip, row)) for row in csv.reader(open(path, encoding="utf-8"))][1:]
  names = {name.lower(): name for name in $items}
  log = {row[0]: [row[1], names[row[2].lower()], int(row[3])] for row in rows($log) if row[0]}
  log.update($mended)
  for entry in $dropped:
      del log[entry]
  log = {entry: row for entry, row in log.items() if row[0].startswith($month)}
  side = rows($side)
  groups = defaultdict(list)
  for entry, (day, item, figure) in log.items():
      groups[item].append((entry, day, figure))
priced: |
  def price(item, day):
      return Decimal(max((row[2], row[1]) for row in side if row[0] == item and row[2] <= day)[1])
  table = [[item, sum(n for _, _, n in group), sum(n * price(item, day) for _, day, n in group)]
           for item, group in groups.items()]
  headline = sum(row[2] for row in table)
matched: |
  theirs = defaultdict(int)
  for text, figure in side:
      theirs["E" + "".join(filter(str.isdigit, text))[:5]] += int(figure)
  ours = {entry: row[2] for entry, row in log.items()}
  table = [[entry, ours.get(entry, 0), theirs[entry] - ours.get(entry, 0)]
           for entry in sorted({*ours, *theirs}) if theirs[entry] != ours.get(entry, 0)]
  headline = sum(abs(row[2]) for row in table)
restocked: |
  table, headline = [], 0
  for item, stock, coming, size, cost in side:
      used = sum(n for _, _, n in groups[item])
      packs = max(0, -((int(stock) + int(coming) * int(size) - used) // int(size)))
      table.append([item, used, packs])
      headline += packs * Decimal(cost)
averaged: |
  means = {item: Decimal(sum(n for _, _, n in group)) / len(group) for item, group in groups.items()}
  table = [[item, len(groups[item]), round(mean, 2)] for item, mean in means.items()]
  headline = round(sum(means[item] * int(w) for item, w in side) / sum(int(w) for _, w in side), 2)
unpaid: |
  paid = defaultdict(int)
  for entry, figure, state in side:
      paid[entry] += int(figure) if state == $cleared else 0
  owed = {item: [n - paid[entry] for entry, _, n in group if n > paid[entry]]
          for item, group in groups.items()}
  table = [[item, len(open_), sum(open_)] for item, open_ in owed.items()]
  headline = sum(row[2] for row in table)
capped: |
  table = []
  for item, allowance in side:
      days = defaultdict(int)
      for _, day, figure in groups[item]:
          days[day] += figure
      table.append([item, sum(days.values()), sum(max(0, n - int(allowance)) for n in days.values())])
  headline = sum(row[2] for row in table)
write: |
  with open($table, "w", encoding="utf-8") as file:
      csv.writer(file, lineterminator="\n").writerows([$columns, *sorted(table)])
  print(headline)
totals: |
  import csv
  from collections import Counter
  totals = Counter()
  for row in csv.DictReader(open($path, encoding="utf-8"), delimiter=$separator):
      totals[row[$group]] += float(row[$figure])
  for name, total in totals.most_common(8):
      print(f"{name}: {total:.2f}")
slowest: |
  import re
  lines = open($path, encoding="utf-8").read().splitlines()
  timed = [(int(re.search(r"(\d+)ms", line)[1]), line) for line in lines]
  for _, line in sorted(timed)[-5:]:
      print(line)
