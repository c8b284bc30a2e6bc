"""A table as Markdown or LaTeX, in which no text is read as markup."""

import re
from collections.abc import Sequence

from weave.printable import plain
from weave.report.table import Table

_ONLY_FIGURES = re.compile(r"[-+\d.,/ \[\]]+")
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|&$~#{}^]|:(?=//)|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)] )")
_LATEX = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "{}$&#_%"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "Δ": r"$\Delta$",
        "†": r"\textsuperscript{\dag}",
        "‡": r"\textsuperscript{\ddag}",
    }
)
_LONG_CELL = 40
_LONG_WORD = re.compile(r"\S{20}(?=\S{4})")
_BREAK = "\0"


def markdown_text(text: str) -> str:
    """One line that renders as the text itself."""
    line = _one_line(text)
    if _ONLY_FIGURES.fullmatch(line):
        return line
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN_MARKS.sub(r"\\\g<0>", line))


def markdown(table: Table, caption: str, notes: Sequence[str]) -> str:
    """A caption, a pipe table and its notes."""
    rules = [":--" if at < table.left else "--:" for at in range(len(table.headings))]
    headings, *rows = (map(markdown_text, row) for row in (_flat_headings(table), *table.rows))
    grid = "\n".join(f"| {' | '.join(row)} |" for row in (headings, rules, *rows))
    return "\n\n".join([f"**{markdown_text(caption)}**", grid, *map(markdown_text, notes)]) + "\n"


def _flat_headings(table: Table) -> list[str]:
    """A pipe table has one row of headings, so a span's name goes before the first under it."""
    headings, at = list(table.headings), table.left
    for name, count in table.spans:
        headings[at], at = f"{name}: {headings[at].lower()}", at + count
    return headings


def _latex_spans(table: Table) -> list[str]:
    cells, rules, at = [""] * table.left, "", table.left
    for name, count in table.spans:
        cells.append(rf"\multicolumn{{{count}}}{{c}}{{{_latex_text(name)}}}")
        rules, at = rf"{rules}\cmidrule(lr){{{at + 1}-{at + count}}}", at + count
    return [" & ".join(cells) + r" \\", rules] if table.spans else []


def latex(table: Table, caption: str, notes: Sequence[str], label: str) -> str:
    """A float for `\\input`, which shrinks to fit, and needs booktabs and graphicx."""
    long = [max(map(len, column)) > _LONG_CELL for column in zip(*table.rows, strict=True)]
    wrapped = f"p{{{0.6 / max(sum(long), 1):.2f}\\linewidth}}"
    columns = (wrapped if each else "lr"[at >= table.left] for at, each in enumerate(long))
    lines = [
        r"\begin{table}",
        r"\centering\small\setlength{\tabcolsep}{4pt}",
        rf"\caption{{{_latex_text(caption)}}}",
        rf"\label{{tab:{label}}}\smallskip",
        # A float that is higher than the page would lose its last rows.
        r"\resizebox*{!}{\ifdim\totalheight>.8\textheight.8\textheight\else\totalheight\fi}{%",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{{''.join(columns)}}}",
        r"\toprule",
        *_latex_spans(table),
        _latex_row(table.headings, table.left),
        r"\midrule",
        *(_latex_row(row, table.left) for row in table.rows),
        r"\bottomrule",
        r"\end{tabular}}}",
        r"\par\smallskip\footnotesize\raggedright",
        *(rf"{_latex_text(note)}\par" for note in notes),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _latex_row(cells: Sequence[str], left: int) -> str:
    spelled = list(map(_latex_text, cells))
    spelled[left:] = (re.sub(r"(?<![\w}])-(?=\d|\\\$)", "$-$", cell) for cell in spelled[left:])
    # After the row before, a bracket or a star would be read as that row's option.
    guard = "{}" if spelled[0].startswith(("[", "*")) else ""
    return guard + " & ".join(spelled) + r" \\"


def _latex_text(text: str) -> str:
    """A long word, such as a hash, may break. Two hyphens stay two."""
    line = _one_line(text)
    if len(line) > _LONG_CELL:
        line = _LONG_WORD.sub(rf"\g<0>{_BREAK}", line)
    return re.sub("-(?=-)", "-{}", line.translate(_LATEX)).replace(_BREAK, r"\allowbreak{}")


def _one_line(text: str) -> str:
    return " ".join(plain(text).split())
