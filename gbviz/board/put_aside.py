"""What a visitor typed or drew is never just dropped: the link it was in is put aside."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from gbviz.board.board import KEPT, Action, Board, Control
from gbviz.board.setting_kinds import Text
from gbviz.board.settings import Settings
from gbviz.language.translation import N_, _

PUT_ASIDE = Text(N_("Put aside"), "", max_length=40_000, name="put_aside")


def _own_part(link: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in link.items() if name not in (*KEPT, PUT_ASIDE.name)}


def _with_way_back(board: Board, settings: Settings) -> Board:
    earlier = _own_part(dict(parse_qsl(settings[PUT_ASIDE])))
    earlier = {name: text for name, text in earlier.items() if name in settings.table}
    words = next(filter(None, (settings.table[name].put_aside for name in earlier)), None)
    if not words:
        return board
    back = dict.fromkeys([*_own_part(settings.link), PUT_ASIDE.name]) | earlier
    ways = Action(_("Bring it back"), back), Action(_("Discard it"), PUT_ASIDE.set_to(None))
    return replace(board, controls=[*ways, *board.controls], notices=[*board.notices, _(words)])


def guarding_work(board: Board, settings: Settings) -> Board:
    """Each control that would drop the visitor's work puts it aside. A button brings it back."""
    if PUT_ASIDE.name not in settings:
        return board
    link, board = _own_part(settings.link), _with_way_back(board, settings)
    work = [name for name in link if settings.table[name].put_aside]
    saving = PUT_ASIDE.set_to(urlencode(link))

    def drops_work(changes: Mapping[str, Any]) -> bool:
        return any(name in changes for name in work)

    def guarded(control: Control | Action) -> Control | Action:
        if isinstance(control, Action):
            changes = {**control.changes, **saving}
            return replace(control, changes=changes) if drops_work(control.changes) else control
        also = {**control.also, **saving}
        return replace(control, also=also) if drops_work(control.setting.set_to(None)) else control

    return replace(board, controls=[guarded(control) for control in board.controls])
