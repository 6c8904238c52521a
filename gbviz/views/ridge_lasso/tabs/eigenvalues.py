"""Ridge's closed form: λ lifts every eigenvalue of XᵀX, which matters most to the smallest."""

import numpy as np

from gbviz.board.derivation import Derivation
from gbviz.board.tab import Contents, Tab
from gbviz.charts import marks, markup, palette
from gbviz.charts.markup import sentence, strong
from gbviz.charts.panels import Chart, Note, Panel, Trace
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.views.ridge_lasso.study import LinearStudy

MAX_DRAWN = 80


def eigenvalues(X: Floats) -> Floats:
    """Of XᵀX, from the largest. Those that are only rounding error are 0."""
    singular = np.linalg.svd(X, compute_uv=False)
    real = singular[singular > singular[0] * max(X.shape) * np.finfo(float).eps]
    return np.pad(real**2, (0, X.shape[1] - len(real)))


def _open(study: LinearStudy) -> Contents:
    seconds = study.seconds("ridge")
    values = study.remember("eigenvalues", seconds, lambda _: eigenvalues(study.problem().X))
    rank, top = int(np.count_nonzero(values)), values[0] or 1.0
    # A long tail of zeros says nothing that its first few do not.
    last = min(len(values), rank + max(3, rank // 5))
    drawn = np.unique(np.linspace(0, last - 1, MAX_DRAWN).round().astype(int))
    x, shown = drawn + 1, values[drawn]
    bounds = (max(values[max(rank - 1, 0)], 1e-30 * top) / 10, 30 * top)
    xaxis = marks.axis(_("direction"), (0.4, last + 0.6), showgrid=False, tickformat="d")
    xaxis |= {"dtick": 1} if last < 8 else {}
    yaxis = marks.axis(_("eigenvalue"), bounds, log=True, exponentformat="power")
    yaxis["dtick"] = max(1, int(np.log10(bounds[1] / bounds[0]) // 4))
    layouts = (
        marks.layout(xaxis, yaxis, r=48),
        marks.layout(xaxis, marks.axis(_("share kept"), (0, 1.05))),
    )
    floor = 2 * bounds[0]  # where a zero is drawn
    before = np.maximum(shown, floor)
    plain = marks.points("eigenvalues", x, before, palette.TRAINING, opacity=1)

    def panels(alpha: float) -> list[Panel]:
        lift = alpha * study.penalty.total
        after = np.clip(shown + lift, floor, bounds[1])
        kept = np.divide(values, values + lift, out=np.zeros(len(values)), where=values > 0)
        level = min(max(lift, bounds[0]), bounds[1])
        lifted = [
            marks.stems("lifts", x, before, after, palette.FAINT, 1.5),
            marks.line("lambda", xaxis["range"], [level] * 2, palette.MODEL, 1.5, dash="dash"),
            marks.labels("name", [0.4], [level], [" λ"], palette.MODEL, "top right", 15),
            plain,
            _names(last + 0.6, before[-1], after[-1]),
            marks.points("lifted", x, after, palette.MODEL, opacity=1),
        ]
        shares = [
            marks.stems("stems", x, 0, kept[drawn], palette.FAINT, 1.5),
            marks.points("kept", x, kept[drawn], palette.MODEL, opacity=1),
        ]
        lifted_title = _("Eigenvalues d² of XᵀX, lifted by λ = {lift}").format(lift=short(lift))
        kept_title = _("What ridge keeps of least squares: d² / (d² + λ)")
        return [
            Chart("eigenvalues", lifted_title, lifted, layouts[0], lifted_title),
            Chart("kept", kept_title, shares, layouts[1], kept_title),
            _summary(study, values, lift, kept.sum()),
        ]

    return Contents(panels)


def _names(x: float, before: float, after: float) -> Trace:
    colours, sides = [palette.TRAINING, palette.MODEL], ["bottom right", "top right"]
    return marks.labels("names", [x, x], [before, after], [" d²", " d² + λ"], colours, sides)


def _summary(study: LinearStudy, values: Floats, lift: float, freedom: float) -> Note:
    def condition(lift: float) -> str:
        largest, smallest = float(values[0] + lift), float(values[-1] + lift)
        return short(largest / smallest if smallest else np.inf)

    text = sentence(
        _(
            "Largest eigenvalue over smallest: {before} without λ, {after} with it. "
            "The shares add up to {freedom} effective columns out of {all}."
        ),
        before=strong(condition(0), palette.TRAINING),
        after=strong(condition(lift), palette.MODEL),
        freedom=strong(short(freedom), palette.MODEL),
        all=len(values),
    )
    asides = []
    if not values.all():
        zeros = _("Zero eigenvalues, drawn at the bottom: {n}. Without λ, XᵀX has no inverse.")
        asides.append(zeros.format(n=np.count_nonzero(values == 0)))
    if study.settings.penalty != "ridge":
        asides.append(_("This is ridge at the cursor's λ. The lasso has no closed form."))
    return Note("condition", markup.paragraph(text) + markup.paragraph(" ".join(asides), "aside"))


DERIVATION = Derivation(
    N_("Ridge's closed form"),
    (
        N_("Set the gradient of the objective to zero:"),
        r"X^\top (Xw - y) + \lambda w = 0 \implies w = (X^\top X + \lambda I)^{-1} X^\top y",
    ),
    (
        N_("Along each eigenvector v of XᵀX, that keeps a share of least squares:"),
        r"v^\top w = \frac{d^2}{d^2 + \lambda} \; v^\top \hat w",
    ),
)
EIGENVALUES = Tab("eigenvalues", N_("Eigenvalues"), _open, [DERIVATION], textbook=["ridge"])
