"""What a check against a library can find. It holds no words, so it is cached for any language."""

from dataclasses import dataclass
from enum import Enum, auto


class Cause(Enum):
    NONE = auto()  # the two are equal
    TIE = auto()
    DRAW = auto()
    BINS = auto()
    FLOAT32 = auto()
    ROUNDING = auto()
    MANY_MINIMA = auto()
    STOPPED_SHORT = auto()
    REFUSED = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Finding:
    causes: tuple[Cause, ...]
    largest: float = 0.0  # difference between two predictions for the same row
    stage: int = 0  # the first at which trees differ
    evidence: tuple[float, float] = (0.0, 0.0)  # our gain or objective, and the library's
    rows: int = 0  # in the node with a tie
    refusal: str = ""

    nbytes = 0
