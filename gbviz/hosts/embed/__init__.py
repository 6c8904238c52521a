"""A board alone, served over HTTP: for an iframe on another site, or for a script's browser tab."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from gbviz import pages
from gbviz.board.board import IN_TAB, TABS, Board, Frame
from gbviz.board.settings import Link, Settings
from gbviz.board.view import AnyView
from gbviz.hosts.answers import Site
from gbviz.language.translation import _, speaking
from gbviz.player import alone


def served_page(answers: str, plotly: str, **more: Any) -> str:
    """`answers` is the address, with a query begun, at which `hosts.answers` is to be asked."""
    unreachable = _("The server does not answer. Try again in a moment.")
    entry = Path(__file__).with_name("served.js")
    return alone.page(entry, answers=answers, plotly=plotly, unreachable=unreachable, **more)


def embedded_page(path: str, link: Link, answers: str, plotly: str) -> str:
    """Beside a page's settings, the link may name the only `charts` to show."""
    query = urlencode({"_charts": link.get("charts", "")})
    link = {name: text for name, text in link.items() if name != "charts" and name[:1] != "_"}
    with speaking(pages.VIEWS[path].read(link)[0].lang):
        return served_page(f"{answers}?{query}", plotly, page=path, link=link)


def site_of(listed: str) -> Site:
    """The app's pages, with only the panels whose ids are listed, with commas, if any are."""
    charts = [name.strip() for name in listed.split(",") if name.strip()]

    def draw(view: AnyView, settings: Settings) -> Board:
        board = pages.draw(view, settings)
        return _only(board, charts) if charts else board

    return Site(draw=draw)


def _only(board: Board, charts: Sequence[str]) -> Board:
    """Two abreast, in the order given. A tab's controls stay if one of its panels does."""
    first = board.frame(board.cursor.value if board.cursor else None)
    known = [panel.id for panel in (*first.panels, *first.tab_panels)]
    message = _("There is no chart “{name}” here. The charts are: {names}.")
    names = ", ".join(known)
    unknown = [message.format(name=name[:40], names=names) for name in charts if name not in known]
    gone = (TABS,) if any(panel.id in charts for panel in first.tab_panels) else (TABS, IN_TAB)

    def chosen(frame: Frame, position: Any) -> Frame:
        found = {panel.id: panel for panel in (*frame.panels, *frame.tab_panels)}
        kept = [found[name] for name in dict.fromkeys(charts) if name in found]
        wide = kept[-1] if len(kept) % 2 else None
        panels = [replace(panel, span=12 if panel is wide else 6) for panel in kept]
        return replace(frame, panels=panels, tab_panels=())

    controls = [control for control in board.controls if control.place not in gone]
    board = replace(board, controls=controls, notices=[*board.notices, *unknown[:3]])
    return replace(board, tabs_first=False).with_frames(chosen)
