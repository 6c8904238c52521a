"""`gbviz.show`: a live board in a notebook's cell, in a browser tab, or in a file."""

from typing import Any
from urllib.parse import parse_qsl, urlsplit

from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.hosts.answers import Site
from gbviz.hosts.notebook.live_board import LiveBoard
from gbviz.models.boosting.run import Run
from gbviz.models.linear.path import Path
from gbviz.models.loading import load_model
from gbviz.views.own_model.linear import path_page
from gbviz.views.own_model.page import run_page


def show(
    subject: Any = "/",
    X: Any = None,
    y: Any = None,
    *,
    validation: tuple[Any, Any] | None = None,
    sample_weight: Any = None,
    height: int = 720,
) -> LiveBoard:
    """The board of a fitted model, a `Run`, a `Path`, or a link such as "/xgboost?gamma=2".

    X, y and `sample_weight` trained the model; a `Run` has its own. `validation` is (X, y) of rows
    that the model never saw. `height` is the cell's, in pixels.
    """
    if isinstance(subject, str):
        if any(given is not None for given in (X, y, validation)):
            raise ValueError("a link names its own data: pass X and y with a fitted model")
        return _of_link(subject, height)
    if validation is not None and not (
        isinstance(validation, tuple | list) and len(validation) == 2
    ):
        raise ValueError("validation must be a pair: (X_validation, y_validation)")
    if not isinstance(subject, Run) and (X is None or y is None):
        raise ValueError("pass the rows that trained the model as well: show(model, X, y)")
    if isinstance(subject, Path):
        return _of_page(*path_page(subject, X, y, validation), height)
    run = subject if isinstance(subject, Run) else load_model(subject, X, y, sample_weight)
    page = run_page(run, y, validation)
    return _of_page(page, page.read({})[0], height)


def _of_page(page: AnyView, first: Settings, height: int) -> LiveBoard:
    site = Site({page.path: page}, lambda view, settings: view.board(view.open(settings)))
    return LiveBoard(site, page, first, height, holds_own_rows=True)


def _of_link(address: str, height: int) -> LiveBoard:
    """The address may be whole, as it was copied from a browser."""
    site, parts = Site(), urlsplit(address.strip())
    view = site.views.get(parts.path.rpartition("/")[2] if parts.netloc else parts.path.strip("/"))
    if view is None:
        paths = ", ".join(f"/{path}" for path in site.views)
        raise ValueError(f"{parts.path!r} is not a page. The pages are {paths}")
    settings, problems = view.read(dict(parse_qsl(parts.query, keep_blank_values=True)))
    return LiveBoard(site, view, settings, height, problems=problems)
