"""What a scene is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from markupsafe import Markup

from gbviz.charts.markup import sentence, strong
from gbviz.language.numbers import short


class Finding(NamedTuple):
    facts: Markup  # true of the run on screen, whatever the student has changed
    holds: bool  # whether they bear out the scene's lesson


NOTHING_TO_SEE = Finding(Markup(), holds=False)


def finding(template: str, holds: Any, /, **numbers: float | str) -> Finding:
    """Fill a translated sentence with numbers in bold. A count is written in full."""
    texts = {name: n if isinstance(n, int | str) else short(n) for name, n in numbers.items()}
    return Finding(
        sentence(template, **{k: strong(text) for k, text in texts.items()}), bool(holds)
    )


@dataclass(frozen=True)
class Scene:
    """It opens on `before`, which does not give the answer away, and asks its question."""

    name: str  # in the link
    title: str
    question: str
    lesson: str  # shown only while the finding holds
    before: Mapping[str, Any]
    after: Mapping[str, Any]  # the changes that answer the question
    find: Callable[[Any, Any], Finding]  # from the page's study, at a position of the cursor
    watch: Sequence[str]  # the ids of the panels that show the effect
    withheld: Sequence[str] = ()  # and of those that would give the answer away
