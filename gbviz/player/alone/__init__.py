"""A web page that holds a board and nothing else: in a notebook's cell, an iframe or a file."""

import gzip
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import orjson

from gbviz.player import script, styles

_PAGE = """<!doctype html>
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>gbviz</title>
<link rel="icon" href="data:,">
<style>{styles}</style>
<main></main>
<script type="application/json" id="given">{given}</script>
<script type="module">{script}</script>
</html>
"""


def page(entry: Path, **given: Any) -> str:
    """`entry` is the host's module. It finds `given` in transport.js."""
    data = orjson.dumps(given).decode().replace("<", "\\u003c")  # so that no text ends the script
    return _PAGE.format(styles=styles("alone/page.css"), given=data, script=script(entry))


@cache
def zipped_plotly() -> bytes:
    source = files("plotly").joinpath("package_data", "plotly.min.js").read_bytes()
    return gzip.compress(source, compresslevel=6)
