"""The page's words and tables: the verdict, what was done, the rows, the scores, the features."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.data.arrays import Floats
from gbviz.data.preparing.choices import is_date, is_number
from gbviz.data.remarks import clipped
from gbviz.data.upload import OwnTable
from gbviz.language import _
from gbviz.language.numbers import short
from gbviz.models.linear.logistic import tuning_rows
from gbviz.views.your_data.study import Entry

FIRST_ROWS, LAST_ROWS = 12, 3
SHOWN_COLUMNS = 40
SHOWN_REMARKS = 60
FEW_ROWS = 30
CLOSE = 1.02  # errors within this ratio are about the same
NOTHING = "–"


def verdict(table: OwnTable, entries: list[Entry], measure: str) -> Markup:
    """`entries` begin with the constant and end with boosting."""
    constant, *linear, boosting = entries
    rival = min(linear, key=lambda entry: entry.errors[1])
    first, second = sorted((rival, boosting), key=lambda e: np.nan_to_num(e.errors[1], nan=np.inf))
    if constant.errors[1] <= CLOSE * first.errors[1]:
        message = _("No model clearly beats the constant, whose held-out {measure} is {constant}.")
    elif second.errors[1] <= CLOSE * first.errors[1]:
        message = _("{first} and {second} do about as well: held-out {measure} {a} and {b}.")
    else:
        message = _("{first} does best: held-out {measure} {a}, against {b} for {second}.")
    judged = markup.sentence(
        message,
        first=markup.strong(_(first.name), first.colour),
        second=markup.strong(_(second.name), second.colour),
        a=markup.strong(short(first.errors[1])),
        b=short(second.errors[1]),
        constant=short(constant.errors[1]),
        measure=measure,
    )
    if len(table.dataset.held_out.y) < FEW_ROWS:
        judged += " " + _("So few rows are held out that luck may decide.")
    return judged


def steps_note(table: OwnTable, large: bool) -> Note:
    items = [(remark.text(), remark.doubtful) for remark in table.remarks[:SHOWN_REMARKS]]
    if rest := len(table.remarks) - len(items):
        items.append((_("Further notes, not shown here: {n}.").format(n=rest), False))
    if large:
        message = _(
            "The table is large: trees try 256 bins for each feature (tree_method hist), "
            "and the two lower charts use a sample of the rows."
        )
        items.insert(sum(doubtful for _text, doubtful in items), (message, False))
    listing = Markup().join(
        Markup('<li class="{}">{}</li>').format("warning" * doubtful, text)
        for text, doubtful in items
    )
    title = _("What was done to {name}").format(name=clipped(table.name))
    return Note("steps", Markup('<ul class="steps" tabindex="0">{}</ul>').format(listing), title, 7)


def rows_note(table: OwnTable) -> Note:
    """The table as it was read: its two ends, where titles and totals would show."""
    frame = table.upload.file.table.frame
    shown = frame.iloc[:, :SHOWN_COLUMNS]
    cut = len(frame) > FIRST_ROWS + LAST_ROWS
    ends = pd.concat([shown.head(FIRST_ROWS), shown.tail(LAST_ROWS)]) if cut else shown
    rows = [[index + 1, *map(_cell, row)] for index, *row in ends.itertuples(name=None)]
    if cut:
        rows.insert(FIRST_ROWS, ["⋮"] * len(rows[0]))
    headings = [
        Markup("{}<br><small>{}</small>").format(clipped(name), _kind(column))
        for name, column in shown.items()
    ]
    title = _("As it was read. Rows: {rows}, columns: {columns}.").format(
        rows=len(frame), columns=len(frame.columns)
    )
    return Note("table", markup.table(["", *headings], rows) + _more(len(frame.columns)), title)


def _cell(value: object) -> str:
    if pd.isna(value):
        return Markup('<i class="aside">{}</i>').format(_("missing"))
    if isinstance(value, float):
        return f"{value:.12g}"
    return (
        str(value).removesuffix(" 00:00:00")
        if isinstance(value, pd.Timestamp)
        else clipped(str(value))
    )


def _kind(column: pd.Series) -> str:
    return _("number") if is_number(column) else _("date") if is_date(column) else _("text")


def _more(columns: int) -> Markup:
    message = _("Only {shown} of {n} columns are shown.").format(shown=SHOWN_COLUMNS, n=columns)
    return markup.paragraph(message, "aside") if columns > SHOWN_COLUMNS else Markup()


def scores_note(table: OwnTable, entries: list[Entry], measure: str) -> Note:
    dataset = table.dataset
    goodness = _("accuracy") if dataset.classes else "R²"
    headings = [
        template.format(measure=name)
        for name in (measure, goodness)
        for template in (_("Training {measure}"), _("Held-out {measure}"))
    ]
    rows = [
        [
            markup.strong(_(entry.name), entry.colour),
            entry.tuning or NOTHING,
            *(short(error, 4) for error in entry.errors),
            *(_share(score) for score in entry.goodness),
        ]
        for entry in entries
    ]
    rows_used, columns = dataset.train.X.shape
    method = _(
        "Linear models are fitted to standardized columns, and cross-validation on {n} training "
        "rows chooses their penalty. If you tune the sliders by the held-out error, it flatters "
        "boosting a little."
    ).format(n=tuning_rows(rows_used, columns) if dataset.classes else rows_used)
    scores = markup.table([_("Model"), _("Settings"), *headings], rows, left=2)
    return Note("scores", scores + markup.paragraph(method, "aside"))


def _share(score: float) -> str:
    return f"{score + 0.0:.3f}".replace("-0.000", "0.000") if abs(score) < 100 else short(score)


def features_note(table: OwnTable, gains: Floats, linear: list[Entry], shown_class: int) -> Note:
    """Each column of X, by its share of boosting's gain."""
    dataset = table.dataset
    coefs = [np.asarray(entry.coefs) for entry in linear]
    # Two classes have one row of coefficients, which speaks for the second.
    weights = [each[shown_class] if len(each) > 1 else each[0] for each in coefs]
    if len(dataset.classes or ()) == 2 and shown_class == 0:
        weights = [-each for each in weights]
    rows = [
        [
            clipped(dataset.feature_names[j], 60),
            int(np.isnan(dataset.train.X[:, j]).sum()),
            f"{gains[j]:.1%}",
            *(short(each[j]) for each in weights),
        ]
        for j in np.argsort(-gains, kind="stable")[:SHOWN_COLUMNS]
    ]
    headings = [_("Column"), _("Missing in training"), _("Share of boosting's gain")]
    headings += [_("{model} coefficient").format(model=_(entry.name)) for entry in linear]
    meaning = (
        _("A coefficient is the change in the score of {name} for one standard deviation.")
        if dataset.classes
        else _("A coefficient is the change in {name} for one standard deviation.")
    ).format(name=f"“{dataset.classes[shown_class] if dataset.classes else dataset.target_name}”")
    html = markup.table(headings, rows) + _more(len(gains)) + markup.paragraph(meaning, "aside")
    return Note("features", html)
