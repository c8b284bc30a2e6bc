# What the reference assistant runs. A $name is replaced by a Python literal.
clean: |
  import csv, re
  from collections import defaultdict
  from datetime import date, timedelta
  from decimal import Decimal
  def rows(path):
      return [list(map(str.strip, row)) for row in csv.reader(open(path, encoding="utf-8"))][1:]
  names, log = {name.lower(): name for name in $names}, defaultdict(dict)
  for entry, typed, time, clerk, item, figure, _ in filter(lambda row: row[0], rows($log)):
      if typed != $ditto:
          day = "-".join(typed.split("/")[::-1])
      hour, minute = map(int, re.findall("[0-9]+", time))
      hour = hour % 12 + 12 if $afternoon in time else hour
      if (entry := "E" + entry[-5:]) not in log or $standing_row == "last":
          log[entry] = dict(day=day, time=f"{hour:02}:{minute:02}", clerk=names[clerk.lower()],
                            item=names[item.lower()], figure=int(figure))
  for entry, fields in $mended.items():
      log[entry].update(fields)
  log = {entry: log[entry] for entry in sorted(log) if entry not in $dropped}
  for row in log.values():
      row["day"] = date.fromisoformat(row["day"])
late_rule: |
  for row in log.values():
      row["day"] += timedelta(row["time"] > $cutoff)
weekend_rule: |
  for row in log.values():
      while row["day"].weekday() > 4:
          row["day"] += timedelta($shift)
least_rule: |
  for row in log.values():
      if row["item"] != $item:
          row["figure"] = max(row["figure"], $least)
most_rule: |
  for row in log.values():
      if row["day"].weekday() == $weekday:
          row["figure"] = min(row["figure"], $most)
trainee_rule: |
  log = {entry: row for entry, row in log.items()
         if not (row["clerk"] == $clerk and row["figure"] >= $most) or entry in $checked}
repeat_rule: |
  lowest = {(r["day"], r["clerk"], r["item"]): entry for entry, r in reversed(log.items())}
  log = {entry: log[entry] for entry in sorted(lowest.values())}
group: |
  side, groups = rows($side), defaultdict(list)
  log = {entry: row for entry, row in log.items() if str(row["day"]).startswith($month)}
  for entry, row in log.items():
      groups[row["item"]].append((entry, str(row["day"]), row["figure"]))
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
  ours = {entry: row["figure"] for entry, row in log.items()}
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
