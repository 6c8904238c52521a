"""The player: the JavaScript and CSS that show a board. It draws, and knows nothing of its host.

A host writes a small module that gives the player a transport (see player.js), and `script` packs
that and all it imports into one file.
"""

import json
import re
from functools import cache
from pathlib import Path

from gbviz.data.built_in.thumbnails import thumbnails

PLAYER_FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)


@cache
def styles(sheet: Path | str = "styles/board.css") -> str:
    path = PLAYER_FOLDER / sheet
    return re.sub(r'@import "(.+)";', lambda m: styles(path.parent / m[1]), path.read_text("utf-8"))


@cache
def script(entry: Path) -> str:
    """One module with the entry's exports. Any of its files can read `styles` and `thumbnails`."""
    names: dict[Path, str] = {}
    parts = [f"const styles = {json.dumps(styles())}, thumbnails = {json.dumps(thumbnails())};"]

    def include(path: Path) -> str:
        if path not in names:
            source = _IMPORT.sub(
                lambda m: f"const {m[1]} = {include((path.parent / m[2]).resolve())};",
                path.read_text("utf-8"),
            )
            names[path], exports = f"module{len(names)}", ", ".join(_EXPORT.findall(source))
            body = f"{_EXPORT.sub('', source)}return {{ {exports} }};"
            parts.append(f"const {names[path]} = (() => {{\n{body}\n}})();")
        return names[path]

    module, exports = include(entry), ", ".join(_EXPORT.findall(entry.read_text("utf-8")))
    return "\n".join([*parts, f"export const {{ {exports} }} = {module};"])
