"""The two kinds of panel on a board. `span` is a panel's width, out of 12."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

# Plotly's own schema, as plain dicts: `go.Figure` costs a hundred times more. Tests validate them.
Trace = dict[str, Any]
Layout = dict[str, Any]


@dataclass(frozen=True)
class Chart:
    """A Plotly figure.

    It redraws several times faster when, from one frame to the next, only the arrays of scatter
    traces change. So draw what moves as traces, not as shapes or annotations, and leave a trace
    empty rather than out.
    """

    id: str
    title: str
    traces: Sequence[Trace]
    layout: Layout
    description: str  # what the chart shows right now, for those who cannot see it
    span: int = 6
    height: float = 1  # in rows; two rows fill a 720-pixel screen
    min_width: int = 0  # in pixels; on a narrower screen the chart scrolls sideways
    hint: str = ""  # what there is to click; it follows the title wherever a click is answered


@dataclass(frozen=True)
class Note:
    """A table, a formula or a few sentences."""

    id: str
    html: Markup
    title: str = ""
    span: int = 12
    hint: str = ""  # as in `Chart`


Panel = Chart | Note
