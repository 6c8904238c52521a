"""What a check against a library can find. It holds no words, so it is cached for any language."""

from dataclasses import dataclass, field
from enum import Enum, auto

from gbviz.data.arrays import Floats


class Cause(Enum):
    NONE = auto()  # the two are equal
    TIE = auto()
    DRAW = auto()
    BINS = auto()
    FLOAT32 = auto()
    ROUNDING = auto()
    MANY_MINIMA = auto()
    STOPPED_SHORT = auto()
    OUT_OF_SWEEPS = auto()
    FOLD_MINIMA = auto()
    REFUSED = auto()
    UNLOADABLE = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Finding:
    causes: tuple[Cause, ...]
    largest: float | None = None  # difference between two predictions for the same row
    stage: int = 0  # the first at which trees differ
    evidence: tuple[float, float] = (0.0, 0.0)  # our gain or objective, and the library's
    rows: int = 0  # in the node with a tie
    refusal: str = ""
    # The library's own errors as (training or held out, stages), or its mean score for each alpha.
    numbers: Floats | None = field(default=None, compare=False)

    @property
    def nbytes(self) -> int:
        return 0 if self.numbers is None else self.numbers.nbytes
