"""How a drawing travels in the link."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from gbviz.board.setting_kinds import Choice, Flag, Setting
from gbviz.board.view import AnyView
from gbviz.data.built_in.catalogue import SOURCES
from gbviz.data.built_in.xgboost_sets import TABLES
from gbviz.data.sketch import ERASER, LAST, Click
from gbviz.language.translation import N_, _
from gbviz.views.shared.data import DRAWN

MAX_CLICKS = 300  # with the sample's rows, as many as a chart shows
INSPECT = "off"

_SHARE = r"(0(?:\.[0-9]{1,6})?|1)"
_REPORTED = re.compile(rf"([0-{ERASER}]?)_{_SHARE}_{_SHARE}")
_PACKED = re.compile(r"(?:[A-Za-z0-9_-]{3})*")


def _pack(click: Click) -> str:
    """Two bits for the pen and eight for each direction make three letters of base64."""
    return base64.urlsafe_b64encode(bytes(click)).decode()[1:]


def _unpack(letters: str) -> Click:
    return Click(*base64.urlsafe_b64decode("A" + letters))


@dataclass(frozen=True)
class Clicks(Setting[Sequence[Click]]):
    """Three letters a click. The browser appends `~pen_across_up`, as shares of the two axes."""

    def read(self, text: str) -> Sequence[Click]:
        packed, *appended = text.split("~")
        appended = [part for part in appended if not part.startswith(f"{INSPECT}_")]
        reported = [_REPORTED.fullmatch(part) for part in appended[: MAX_CLICKS + 1]]
        too_many = len(packed) // 3 + len(appended) > MAX_CLICKS
        if too_many or not _PACKED.fullmatch(packed) or not all(reported):
            raise ValueError(_("a drawing of at most {n} clicks").format(n=MAX_CLICKS))
        clicks = [_unpack(packed[i : i + 3]) for i in range(0, len(packed), 3)]
        for pen, *shares in (match.groups() for match in reported if match):
            clicks.append(Click(int(pen or 0), *(round(float(share) * LAST) for share in shares)))
        return tuple(clicks)

    def write(self, value: Sequence[Click]) -> str:
        return "".join(map(_pack, value))


POINTS = Clicks(N_("Draw data"), (), name="points", put_aside=N_("Your drawing was put aside."))
PEN = Choice(
    N_("Pen"), "0", {pen: pen for pen in (*map(str, range(ERASER + 1)), INSPECT)}, name="pen"
)
BLANK = Flag(N_("Empty plane"), False, name="blank")
HOLD_OUT = Flag(N_("Hold out every fourth point"), False, name="hold_out")
BASE = "base"  # the setting that names the data set which is drawn on


def drawing_settings(page: AnyView) -> list[Setting[Any]]:
    """With the page's own choice of data, widened by the drawing."""
    if not page.canvases:
        return []
    data = cast(Choice[str], page.table["data"])
    bases = {name: title for name, title in data.options.items() if name in SOURCES.keys() - TABLES}
    own: list[Setting[Any]] = [Choice(N_("Start from"), data.default, bases, name=BASE)]
    own += [BLANK, HOLD_OUT, PEN, POINTS]
    resets = (*data.resets, *(setting.name for setting in own))
    return [replace(data, options={**data.options, DRAWN: N_("Your drawing")}, resets=resets), *own]
