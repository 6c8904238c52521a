"""gbviz/textbook.py as text, to show and to offer. It is never imported, so no page can run it."""

import ast
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

FILE_NAME = "textbook.py"


@cache
def whole_text() -> str:
    return files("gbviz").joinpath(FILE_NAME).read_text(encoding="utf-8")


@cache
def _definitions() -> dict[str, str]:
    lines = whole_text().splitlines(keepends=True)
    return {
        node.name: "".join(lines[node.lineno - 1 - len(node.decorator_list) : node.end_lineno])
        for node in ast.parse(whole_text()).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    }


def excerpt(names: Sequence[str]) -> str:
    """These functions and classes, in this order."""
    return "\n\n".join(_definitions()[name] for name in names)
