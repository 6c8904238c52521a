"""A library's estimator, described once: the script prints it, and the check runs it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from textwrap import indent
from typing import Any

LINE_WIDTH = 88
INDENT = "    "


@dataclass(frozen=True)
class Call:
    path: str  # such as "sklearn.linear_model.Lasso"
    keywords: Mapping[str, Any] = field(default_factory=dict)
    parts: Sequence["Call"] = ()  # its positional arguments

    def build(self) -> Any:
        """Only this imports the library."""
        return resolve_name(self.path)(*(part.build() for part in self.parts), **self.keywords)

    def source(self, room: int = LINE_WIDTH) -> str:
        """On one line if that takes at most `room` characters."""
        arguments = [part.source(room - len(INDENT)) for part in self.parts]
        arguments += [f"{name}={literal(value)}" for name, value in self.keywords.items()]
        name = self.path.rpartition(".")[2]
        if len(line := f"{name}({', '.join(arguments)})") <= room:
            return line
        return f"{name}(\n" + "".join(indent(f"{text},\n", INDENT) for text in arguments) + ")"

    def paths(self) -> Iterator[str]:
        yield self.path
        for part in self.parts:
            yield from part.paths()


def pipeline(*steps: Call) -> Call:
    return Call("sklearn.pipeline.make_pipeline", parts=steps) if steps[1:] else steps[0]


def literal(value: object) -> str:
    """Python source for a number or a text. All that a visitor wrote reaches code through here."""
    text = repr(value)
    is_plain_text = isinstance(value, str) and '"' not in value and "'" not in value
    return f'"{text[1:-1]}"' if is_plain_text else text


def assigned_list(name: str, values: Iterable[object]) -> str:
    items = [literal(value) for value in values]
    if len(line := f"{name} = [{', '.join(items)}]") <= LINE_WIDTH:
        return line
    lines = [""]
    for item in items:
        if lines[-1] and len(INDENT + lines[-1] + item) >= LINE_WIDTH:
            lines.append("")
        lines[-1] += f"{item}, "
    return f"{name} = [\n" + "".join(f"{INDENT}{line.rstrip()}\n" for line in lines) + "]"


def import_lines(paths: Iterable[str]) -> list[str]:
    names = defaultdict(list)
    for module, _dot, name in sorted(path.rpartition(".") for path in set(paths)):
        names[module].append(name)
    return [f"from {module} import {', '.join(listed)}" for module, listed in names.items()]
