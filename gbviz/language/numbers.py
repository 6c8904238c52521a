"""Numbers as the screen shows them."""

import math
import re

from babel.numbers import format_decimal, get_group_symbol

from gbviz.language.translation import current_language

_ONE_GROUP = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")


def short(value: float, digits: int = 3) -> str:
    """`digits` significant digits, with an exponent only for the very large and very small."""
    size = abs(value)
    if not math.isfinite(size):
        return "∞" if value > 0 else "-∞" if value < 0 else "?"
    if size == 0:
        return "0"
    if 1e6 <= size < 1e12:  # spaces, since a comma or a point is a decimal mark to someone
        return f"{value:,.0f}".replace(",", "\N{NARROW NO-BREAK SPACE}")
    if 10 ** (digits - 1) <= size < 1e6:
        return f"{value:.0f}"
    text = f"{value:.{digits}g}"
    return f"{value:.4f}" if reads_as_thousands(text) else text


def significant(value: float, digits: int = 3) -> float:
    """Rounded for a slider's stop: to `digits` significant digits, or to a whole number."""
    return (
        float(round(value))
        if 10 ** (digits - 1) <= abs(value) < 1e9
        else float(f"{value:.{digits}g}")
    )


def reads_as_thousands(text: str) -> bool:
    """As 60.075 does in Vietnamese and Indonesian. A fourth decimal removes the doubt."""
    match = _ONE_GROUP.fullmatch(text)
    return match is not None and match[1] == get_group_symbol(current_language())


def grouped(count: int) -> str:
    """5,000 in English, but 5.000 for those who would read that comma as a decimal one."""
    return format_decimal(count, locale=current_language())


def denoised(value: float, scale: float) -> float:
    """Zero, if `value` is only the rounding error of a sum of numbers of size `scale`."""
    return 0.0 if abs(value) < 1e-12 * scale else value
