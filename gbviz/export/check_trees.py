"""Trees against the library's, stage by stage.

After one different split, two correct runs have nothing left in common. So the first difference is
the one to explain. A tie is shown by computing both gains. Any other cause is shown by taking it
away, and fitting both models again.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from gbviz.board.engines import library_seconds
from gbviz.board.estimators import weighing
from gbviz.board.fit import Fit
from gbviz.board.methods import TREE
from gbviz.data.arrays import Floats, Mask
from gbviz.data.dataset import Rows
from gbviz.export import forks
from gbviz.export.findings import Cause, Finding
from gbviz.export.library import (
    doubles_columns,
    draws_differently,
    estimator,
    is_binned,
    library_of,
    merged_columns,
)
from gbviz.export.library_errors import staged_errors, watching
from gbviz.models.boosting.loop import Progress
from gbviz.models.boosting.run import Replay
from gbviz.models.ensembles.adaboost import AdaBoost
from gbviz.models.ensembles.ensemble import Committee, Ensemble
from gbviz.models.ensembles.forest import Forest

# What long sums may be off by, relative to their terms. XGBoost adds in float32.
NOISE = {"scikit-learn": 1e-9, "XGBoost": 2e-5}
CREEP = 20  # times that noise: a first difference this small has only built up from it
CONTROL_TREES = 10  # a fit without a suspected cause has at least so many


def estimated_seconds(model: Fit[Any]) -> float:
    """The library's fit, and a short second one for each suspect."""
    stages = model.arguments.get("n_estimators", 1)
    stages += len(_suspects(model)) * min(stages, CONTROL_TREES)
    return library_seconds(model.method, model.dataset, {**model.arguments, "n_estimators": stages})


@dataclass(frozen=True, eq=False)
class _Pair:
    """Our model and the library's, on the training rows followed by the held-out rows."""

    model: Fit[Any]
    library: Any
    their_X: Floats  # as the library's trees see it

    @classmethod
    def fit(cls, model: Fit[Any], progress: Progress | None) -> "_Pair":
        library, (X, y) = estimator(model).build(), model.dataset.train
        every_row, options = np.vstack([X, model.dataset.held_out.X]), dict[str, Any]()
        if doubles_columns(model):
            every_row, library = library[0].fit(X).transform(every_row), library[-1]
        if model.method.name == "xgboost":
            library.set_params(n_jobs=1)
            options = watching(model)
        elif model.method.name == "boosting" and progress:
            options["monitor"] = lambda done, *_: progress(done / library.n_estimators)
        if weighing(model.method, model.dataset, model.arguments):
            options["sample_weight"] = model.run.data.weights
        library.fit(every_row[: len(y)], y.astype(int) if model.dataset.classes else y, **options)
        return cls(model, library, every_row.astype(np.float32))

    @property
    def ensemble(self) -> Ensemble:
        return (
            self.model.model if isinstance(self.model.model, Ensemble) else Ensemble(self.model.run)
        )

    @cached_property
    def features(self) -> Floats:
        dataset = self.model.dataset
        return self.ensemble.read(np.vstack([dataset.train.X, dataset.held_out.X]))

    def our_stages(self) -> Iterator[Floats]:
        """From stage 1, as (outputs, rows): F, or a committee's average."""
        fitted = self.ensemble
        replay = Replay(fitted.run, self.features)
        for stage in range(1, fitted.run.n_estimators + 1):
            total = replay.at(stage)
            yield fitted.from_sum(total, stage)[None] if isinstance(fitted, Committee) else total

    def their_stages(self) -> Iterator[Floats]:
        library, X, classifies = self.library, self.their_X, self.model.dataset.classes
        if self.model.method.name == "xgboost":
            margin = None
            for done in range(library.n_estimators):
                margin = library.predict(
                    X, output_margin=True, base_margin=margin, iteration_range=(done, done + 1)
                )
                yield margin
        elif self.model.method.name == "adaboost":  # it spreads the share of the vote over -2 to 2
            yield from ((decision + 2) / 4 for decision in library.staged_decision_function(X))
        elif self.model.method.name == "boosting":
            yield from (library.staged_decision_function if classifies else library.staged_predict)(
                X
            )
        else:
            total = np.zeros(len(X))
            for count, tree in enumerate(self._their_trees(), start=1):
                total += tree.predict_proba(X)[:, 1] if classifies else tree.predict(X)
                yield total / count

    def _their_trees(self) -> Any:
        return [self.library] if self.model.method.name == "tree" else self.library.estimators_

    def their_forks(self, stage: int, output: int) -> forks.Fork | None:
        X = self.their_X.astype(float)
        if self.model.method.name == "xgboost":
            dumps = self.library.get_booster()[stage - 1].get_dump(dump_format="json")
            return forks.xgboost_forks(dumps[output], X)
        trees = self._their_trees()[stage - 1]
        tree = trees[output] if self.model.method.name == "boosting" else trees
        return forks.scikit_learn_forks(tree.tree_, X)

    def sums(self, stage: int, output: int) -> Floats:
        """The g and h that this tree was grown on. Both are 0 in rows that it did not see."""
        fitted, y = self.ensemble, self.model.dataset.train.y
        if isinstance(fitted, Committee):
            h = np.ones(len(y))
            if isinstance(fitted, Forest):
                h = fitted.counts(stage)
            elif isinstance(fitted, AdaBoost):
                h, _wrong = next(islice(fitted.rounds(), stage - 1, None))
            seen = np.array([h * (y.mean() - y), h])
        else:
            step = fitted.run.step(stage, output)
            seen = np.array([step.derivatives[0], step.split_weights]) * step.in_bag
        return np.pad(seen, [(0, 0), (0, len(self.their_X) - len(y))])

    def tie(self, stage: int) -> Finding | None:
        """The largest node in which this stage's trees differ, if all that differ are ties."""
        run, ties = self.model.run, []
        for output in range(run.roots.shape[1]):
            sums = self.sums(stage, output)
            ours = forks.our_forks(run.tree(stage, output), self.features.T)
            theirs, every_row = self.their_forks(stage, output), np.arange(sums.shape[1])
            for rows, *sides in forks.disagreements(ours, theirs, every_row):
                g, h = node = sums[:, rows]
                gain, their_gain = (self._gain(node, left) for left in sides)
                size = float(np.sum(g[h > 0] ** 2 / h[h > 0]))  # no score can be larger
                if not abs(gain - their_gain) <= self._noise(size):
                    return None
                evidence, seen = (gain, their_gain), int(np.count_nonzero(h))
                ties.append(Finding((Cause.TIE,), stage=stage, evidence=evidence, rows=seen))
        return max(ties, key=lambda tie: tie.rows, default=None)

    def _noise(self, size: float) -> float:
        """Two sets of bins give cuts of nearly equal gain, so only equal gains are a tie there."""
        share = min(NOISE.values()) if is_binned(self.model) else NOISE[library_of(self.model)]
        no_gain = 1e-6 if self.model.method.name == "xgboost" else 1e-15  # to the library
        return share * size + no_gain

    def _gain(self, node: Floats, left: Mask) -> float:
        """Staying a leaf is worth gamma: a split has to match that."""
        rules = self.model.run.recipe.rules

        def score(part: Floats) -> float:
            G, H = part.sum(axis=1)
            return float(max(abs(G) - rules.reg_alpha, 0) ** 2 / (H + rules.reg_lambda) if H else 0)

        if left.all():
            return rules.gamma
        return score(node[:, left]) + score(node[:, ~left]) - score(node)


def _compare(pair: _Pair) -> Finding:
    model, y = pair.model, pair.model.dataset.train.y
    scale = 1.0 if model.dataset.classes else float(np.abs(y).max()) or 1.0
    largest, first, excess = 0.0, 0, 0.0
    # Not strict: we keep AdaBoost's last tree even if it has no vote.
    both = zip(pair.our_stages(), pair.their_stages(), strict=False)
    for stage, (ours, theirs) in enumerate(both, start=1):
        gap = np.abs(ours - theirs.reshape(ours.shape[::-1]).T)
        largest = float(np.maximum(largest, gap.max()))
        in_noises = float((gap / (scale + np.abs(ours))).max()) / NOISE[library_of(model)]
        if not first and not in_noises <= 1:
            first, excess = stage, in_noises
    if not first:
        return Finding((Cause.NONE,), largest)
    if not draws_differently(model) and (tie := pair.tie(first)):
        return replace(tie, largest=largest)
    has_diverged = first >= (model.curves.diverged_at or math.inf)  # errors then multiply
    crept = (excess < CREEP or has_diverged) and not (draws_differently(model) or is_binned(model))
    return Finding((Cause.ROUNDING if crept else Cause.UNKNOWN,), largest, first)


def _suspects(model: Fit[Any]) -> list[Cause]:
    present = {
        Cause.DRAW: draws_differently(model),
        Cause.BINS: is_binned(model),
        Cause.FLOAT32: merged_columns(model),
    }
    return [cause for cause, is_present in present.items() if is_present]


def _without(cause: Cause, model: Fit[Any]) -> Fit[Any]:
    dataset, arguments = model.dataset, dict(model.arguments)
    if cause is Cause.FLOAT32:
        parts = dataset.train, dataset.held_out
        train, held_out = (Rows(X.astype(np.float32).astype(float), y) for X, y in parts)
        dataset = replace(dataset, train=train, held_out=held_out, key=(dataset.key, cause))
    elif cause is Cause.BINS:
        arguments["tree_method"] = "exact"
    elif model.method.name == "xgboost":
        arguments |= {"subsample": 1.0, "colsample_bytree": 1.0}
    else:
        arguments["max_features"] = len(dataset.feature_names)
    return model.method(dataset, **arguments)


def check(model: Fit[Any], progress: Progress | None) -> Finding:
    pair = _Pair.fit(model, progress)
    found = replace(_compare(pair), numbers=staged_errors(model, pair.library, pair.their_X))
    if found.causes != (Cause.UNKNOWN,):
        return found
    trees = min(max(found.stage, CONTROL_TREES), model.run.n_estimators)
    control, suspects = (
        model if model.method is TREE else model.but(n_estimators=trees),
        _suspects(model),
    )
    for count, cause in enumerate(suspects, start=1):
        control = _without(cause, control)
        if _compare(_Pair.fit(control, progress)).causes != (Cause.UNKNOWN,):
            return replace(found, causes=tuple(suspects[:count]))
    return found
