"""What a scene is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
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


class Answer(NamedTuple):
    """One of the predictions that a student can make."""

    label: str
    reply: str = ""  # what the explanation says to those who chose it
    is_right: bool = False


@dataclass(frozen=True)
class Scene:
    """It opens on `before`, which does not give the answer away, and asks its question.

    With no `choices` and no `after` it is a plain step, and `question` is simply its text.
    """

    name: str  # in the link
    title: str
    question: str
    lesson: str = ""  # shown only while the finding holds
    before: Mapping[str, Any] = field(default_factory=dict)
    after: Mapping[str, Any] = field(default_factory=dict)  # the changes that answer the question
    find: Callable[[Any, Any], Finding] | None = None  # from the page's study, at the cursor
    watch: Sequence[str] = ()  # the ids of the only panels to show; none shows the whole page
    withheld: Sequence[str] = ()  # and of those that would give the answer away
    controls: Sequence[str] = ()  # the names of those to show beside `watch`, the cursor's too
    choices: Sequence[Answer] = ()

    @property
    def asks(self) -> bool:
        return bool(self.choices or self.after)
