"""The board in a notebook's cell. The kernel answers the player, so no server is needed."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import traitlets
from anywidget import AnyWidget

from gbviz.language.translation import _
from gbviz.player import alone

_FOLDER = Path(__file__).parent


class BoardWidget(AnyWidget):
    """Its state, which a notebook may save, holds no data and no plotly.js: both are asked for."""

    _esm = (_FOLDER / "widget.js").read_text("utf-8")
    page = traitlets.Unicode().tag(sync=True)
    waiting = traitlets.Unicode().tag(sync=True)
    height = traitlets.Int().tag(sync=True)

    def __init__(self, answer: Callable[[str], bytes], height: int) -> None:
        waiting = _("Waiting for the kernel. If it has been restarted, run this cell again.")
        page = alone.page(_FOLDER / "cell.js", unreachable=waiting)
        super().__init__(page=page, waiting=waiting, height=height)
        self._answer = answer
        self.on_msg(self._reply)

    def _reply(self, widget: Any, request: dict[str, str], buffers: Any) -> None:
        parts = []
        try:
            parts = [
                self._answer(request["query"]) if "query" in request else alone.zipped_plotly()
            ]
        finally:  # after an error, which the kernel logs, the player must not wait for ever
            self.send({"id": request["id"]}, parts)
