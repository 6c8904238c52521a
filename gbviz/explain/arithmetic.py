"""Arithmetic, written the way that one would on paper."""

from collections.abc import Iterable, Sequence
from typing import Any

from markupsafe import Markup

from gbviz.charts import markup, palette
from gbviz.language.numbers import reads_as_thousands, short
from gbviz.language.translation import ngettext

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def rounded(value: float, decimals: int) -> str:
    """An exact number drops its trailing zeros (-0.75); a rounded one keeps them (0.597040)."""
    value = float(value)
    if not abs(value) < 1e15:
        return short(value, 6)
    away_from_zero = value * (1 + 1e-15)  # 0.125 becomes 0.13, as at school
    text = f"{away_from_zero:z.{decimals}f}"
    is_exact = abs(value - float(text)) < 1e-6 * 10.0**-decimals
    text = text.rstrip("0").rstrip(".") if is_exact and decimals else text
    return f"{away_from_zero:.4f}" if reads_as_thousands(text) else text


def in_full(value: float) -> str:
    """A number that was typed, and so is never rounded."""
    text = f"{value:z.13g}"
    return f"{text}0" if reads_as_thousands(text) else text


def term(number: str) -> str:
    """A number after an operator, or under a square."""
    return f"({number})" if number.startswith("-") else number


def added(numbers: Iterable[str]) -> str:
    first, *others = numbers
    return " ".join([first, *(f"− {n[1:]}" if n.startswith("-") else f"+ {n}" for n in others)])


def indexed(letter: str, stage: int) -> str:
    return letter + str(stage).translate(_SUBSCRIPTS)


def _equation(*sides: str) -> Markup:
    return Markup(" =\N{NO-BREAK SPACE}").join(sides)


def worked(*sides: str) -> Markup:
    """An equation that ends in its result. No side is written twice."""
    *before, result = sides
    return _equation(*dict.fromkeys(before), markup.strong(result, palette.MODEL))


def statement(*sides: str) -> Markup:
    return markup.paragraph(worked(*sides), "statement")


def rule(*sides: str) -> Markup:
    """The formula in letters, above the same formula in numbers."""
    return markup.paragraph(_equation(*sides), "formula")


def remark(template: str, **values: Any) -> Markup:
    return markup.paragraph(markup.sentence(template, **values), "aside")


def lines(labelled: Iterable[tuple[str, str]]) -> Markup:
    items = Markup("").join(Markup("<dt>{}</dt><dd>{}</dd>").format(*pair) for pair in labelled)
    return Markup("<dl>{}</dl>").format(items)


def row_lines(equations: Iterable[str]) -> Markup:
    return lines((name_rows([row]), text) for row, text in enumerate(equations))


def name_rows(rows: Sequence[int]) -> str:
    """Rows by their numbers in the table, which count from 1."""
    text = ngettext("row {numbers}", "rows {numbers}", len(rows))
    return text.format(numbers=", ".join(str(row + 1) for row in rows))
