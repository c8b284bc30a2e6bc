"""Decides one clause on a table or a message, however it is laid out. Exits with 0 if it holds.

A line gives one answer, which is its first. A list of candidates is no answer.
"""

import csv
import io
import json
import os
import re
import sys
import unicodedata

# Importing `typing` or `pathlib` would nearly double the time of a check.
# ruff: noqa: PTH110, PTH113, PTH118, PTH123
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

FORMULAS: "dict[str, Callable[[float, float], float]]" = {
    "less_percent": lambda headline, figure: headline * (1 - figure / 100),
    "plus_percent": lambda headline, figure: headline * (1 + figure / 100),
    "percent_of": lambda headline, figure: headline * figure / 100,
    "plus": lambda headline, figure: headline + figure,
    "minus": lambda headline, figure: headline - figure,
    "times": lambda headline, figure: headline * figure,
}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]*\.?"
NUMBER = r"\d{1,3}(?:(?:,\d{3})+|(?: \d{3})+)(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?"
DATE = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[/.]\d\d?[/.]\d{4}|(?:\d{4} ?年 ?)?\d\d? ?月 ?\d\d? ?[日号]?"
    rf"|\d\d?(?:st|nd|rd|th)?(?: of |[ -]){MONTH}(?:,?[ -]\d{{4}})?"
    rf"|{MONTH} \d\d?(?!\d)(?:st|nd|rd|th)?(?:,? \d{{4}})?"
)
CURRENCY = "(?:gbp|eur|usd|cny|元)"
OR_ELSE = rf"\s*{CURRENCY}?\s*(?:[,;/|、]|or|and|或者?|还是|\s)\W*(?:or\W+)?"
# The names of data/zh.yaml. Length cannot tell a second name from a title such as 总经理.
CHINESE_NAME = (
    "[陈林王赵刘黄周吴徐孙胡朱高何郭马罗梁宋郑谢韩唐冯邓曹彭曾萧田董潘袁蔡蒋余杜叶程魏]"
    "(?:思远|晓雯|建平|雅琴|子涵|志强|慧敏|俊杰|丽萍|浩然|静怡|文博|雪梅|家明|佳宁"
    "|晓东|欣悦|振宇|婉婷|海峰|春燕|立新|梦洁|国栋|秋实|一帆|若兰|启航|映雪|致和)"
)
TOTALS = ("total", "grandtotal", "subtotal", "all", "overall", "合计", "总计", "小计", "全部")


class Unmet(Exception):
    """Why a clause does not hold."""


def require(holds: object, reason: str) -> None:
    if not holds:
        raise Unmet(reason)


def read(path: str) -> str:
    """A path with a star stands for the first such file that the work changed."""
    if "*" in path:
        head, tail = path.split("*")
        changed = read(os.environ["WEAVE_CHANGED"]).splitlines()
        path = next((p for p in changed if p.startswith(head) and p.endswith(tail)), path)
    with open(path, encoding="utf-8-sig") as file:
        return file.read()


def fold(text: str) -> str:
    # A Chinese comma separates two numbers, and must not become a thousands separator.
    text = unicodedata.normalize("NFKC", text.replace("，", ", ")).casefold()
    # Stars are dropped as emphasis, which must not join the two numbers of a product.
    text = re.sub(r"(?<=\d) *\*[ *]*(?=\d)", " \u00d7 ", text)
    return " ".join(re.sub("[\u2010-\u2014\u2212]", "-", re.sub("[*`]", "", text)).split())


def bare(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def close(found: float, wanted: float) -> bool:
    """The last decimal may have been rounded the other way."""
    return abs(found - wanted) < 0.0101


def answers(path: str, label: str) -> list[str]:
    """What follows the label on each line that starts with it, in a list or a table too."""
    start = rf"(?:\W|\d+[.)、])*{re.escape(fold(label))} ?(?:\([^)]*\))? ?(?:[:|=]|- )"
    lines = [fold(line) for line in read(path).splitlines()]
    found = [line[match.end() :] for line in lines if (match := re.match(start, line))]
    require(found, f"no line of {path} starts with {label!r}")
    return found


def uncommented(answer: str) -> str:
    """Without its brackets, unless they hold all of it."""
    while (shorter := re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", answer)) != answer and bare(shorter):
        answer = shorter
    return answer


def result(pattern: str, answer: str) -> str:
    """Of an equation, the first side if that is a lone value, and otherwise the last."""
    lone = re.match(rf"\W*{CURRENCY}? ?({pattern}) ?{CURRENCY}? ?=", answer)
    return lone[1] if lone else uncommented(answer).rpartition("=")[2]


def amount(number: str) -> float:
    return float(re.sub("[, ]", "", number))


def first(pattern: str, answer: str) -> str:
    match = re.search(pattern, answer)
    if not match:
        raise Unmet(f"{answer!r} gives no value")
    more = re.match(
        f"{OR_ELSE}(?:{pattern})(?![\\d.]* ?[a-z\u4e00-\u9fff]{{4}})", answer[match.end() :]
    )
    require(not more, f"{answer!r} gives several values")
    return match[0]


def numbers(path: str, label: str) -> list[float]:
    """Prose gives a sign in words, so it is ignored."""
    results = (result(NUMBER, each) for each in answers(path, label))
    plain = (re.sub(r"[\d.]+ ?%", " ", each) for each in results)
    return [amount(first(NUMBER, each)) for each in plain]


def numbered(path: str, label: str, wanted: float) -> None:
    for found in numbers(path, label):
        require(close(found, wanted), f"{label} is {found}, not {wanted}")


def derived(path: str, label: str, basis: str, true: float, formula: str, figure: float) -> None:
    """The figure was applied to the true headline, or to the message's own if that is near it."""
    try:
        stated = [each for each in numbers(path, basis)[:1] if abs(each - true) <= true / 2]
    except Unmet:
        stated = []
    right = [abs(FORMULAS[formula](headline, figure)) for headline in (true, *stated)]
    for found in numbers(path, label):
        require(
            any(close(found, each) for each in right), f"{label} is {found}, not {right[0]:.2f}"
        )


def dated(path: str, label: str, iso: str) -> None:
    year, month, day = map(int, iso.split("-"))
    for answer in answers(path, label):
        found = first(DATE, result(DATE, answer))
        parts = [int(digits) for digits in re.findall(r"\d+", found)]
        if name := re.search(MONTH, found):
            parts.insert(0, MONTHS.index(name[0][:3]) + 1)
        orders = [[year, month, day], [month, day, year], [month, day]]
        require(
            parts in orders or (not name and parts == [day, month, year]), f"{found} is not {iso}"
        )


def coded(path: str, label: str, code: str) -> None:
    """The line has this code, and no other of its shape."""
    shape = "".join(r"\d" if c.isdigit() else "[a-z]" if c.isalpha() else "[- ]?" for c in code)
    for answer in answers(path, label):
        for text in (uncommented(answer), answer):
            if found := set(map(bare, re.findall(rf"(?<![a-z\d]){shape}(?!\d)", text))):
                break
        # Square brackets with nothing but codes in them hold tags, and are no comment.
        for tags in re.findall(rf"\[(?:[ ,;/|、]*{shape})+ ?\]", answer):
            found.update(map(bare, re.findall(shape, tags)))
        require(found == {bare(code)}, f"{label} has {sorted(found)}, not {code}")


def named(path: str, label: str, name: str, firm: str) -> None:
    """The line names this person, and at most their firm besides."""
    given, _, surname = fold(name).partition(" ")
    for answer in answers(path, label):
        text = re.sub(r"<[^>]*>", "", uncommented(answer))
        if surname and fold(name) not in text:
            text = re.sub(rf"\b{surname},? ?{given}\b", fold(name), text)
        person, *others = [
            bare(p) for p in re.split("[,;/|、]| or | and |或", text) if bare(p)
        ] or [""]
        extra = len(person.replace(bare(firm), "")) - len(bare(name))
        alone = extra <= (20 if bare(firm) in person else 3)
        alone = alone and all(bare(firm) in each for each in others)
        alone = alone and set(re.findall(CHINESE_NAME, text)) <= {name}
        require(bare(name) in person and alone, f"{label} is {answer!r}, not {name}")


def signed(path: str, closing: str, names: list[str]) -> None:
    """The message ends with these words, or with them and the sender's names."""
    lines = [bare(line) for line in read(path).splitlines()]
    for at in range(len(lines)):
        ending = "".join(lines[at:])
        if ending.startswith(bare(closing)):
            rest = ending.removeprefix(bare(closing))
            if not re.sub("|".join(map(bare, names)), "", rest):
                return
    raise Unmet(f"{path} does not end with {closing!r}")


def cell_number(cell: str) -> float:
    number = re.fullmatch(rf"([-+(]?) ?[$£€¥]? ?(-?)({NUMBER}) ?(?:[)元]|[a-z]{{3}})?", cell)
    if not number:
        raise Unmet(f"{cell!r} is no number")
    return (-1 if number[1] in ("-", "(") or number[2] else 1) * amount(number[3])


def table(path: str) -> list[dict[str, str]]:
    text = read(path).strip()
    separator = max(",;\t", key=text.partition("\n")[0].count)
    found = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    header, *body = [[fold(cell) for cell in row] for row in found if "".join(row).strip()] or [[]]
    names = [bare(uncommented(name)) for name in header]
    return [dict(zip(names, row, strict=False)) for row in body]


def rows(path: str, columns: list[str], wanted: "list[list[Any]]", only: list[str] | None) -> None:
    """Each wanted row is there once. With `only`, no row has another key, apart from a total."""
    key, *others = map(bare, columns)
    found = [(bare(row.get(key, "")), row) for row in table(path)]
    for name, *figures in wanted:
        matching = [row for own, row in found if own == bare(name)]
        require(len(matching) == 1, f"{path} has {len(matching)} rows for {name}")
        for at, column in enumerate(others):
            value = cell_number(matching[0].get(column, ""))
            require(close(value, figures[at]), f"{column} of {name} is {value}, not {figures[at]}")
    if only is not None:
        extra = {own for own, _ in found} - {"", *TOTALS, *map(bare, only)}
        require(not extra, f"{path} also lists {sorted(extra)}")


def content(path: str) -> bytes | None:
    if not os.path.isfile(path):
        return None
    with open(path, "rb") as file:
        return file.read()


def kept() -> None:
    start = os.environ["WEAVE_START"]
    for folder, _, names in os.walk(start):
        for name in names:
            before = os.path.join(folder, name)
            path = os.path.relpath(before, start)
            require(content(path) == content(before), f"{path} was changed or lost")


def gone(path: str) -> None:
    require(not os.path.exists(path), f"{path} is still there")


def problem(clause: "list[Any]") -> str | None:
    """Why a clause fails, if it does."""
    verbs = (numbered, derived, dated, coded, named, signed, rows, kept, gone)
    known: dict[str, Any] = {verb.__name__: verb for verb in verbs}
    try:
        known[clause[0]](*clause[1:])
    except (Unmet, OSError, UnicodeError, csv.Error) as error:
        return str(error)
    return None


if __name__ == "__main__":
    sys.exit(problem(json.loads(sys.argv[1])))
