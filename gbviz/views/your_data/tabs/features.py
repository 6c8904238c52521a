"""Each column of X, by its share of boosting's gain, with the linear models' coefficients."""

import numpy as np

from gbviz.board.methods import coefficients
from gbviz.board.tab import Contents, Tab, still
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.data.remarks import clipped
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.explanation import gain_shares
from gbviz.views.shared.importance.panels import shown_class
from gbviz.views.your_data.notes import SHOWN_COLUMNS, columns_left_out
from gbviz.views.your_data.study import TableStudy


def _open(study: TableStudy) -> Contents:
    dataset, linear, shown = study.dataset, study.linear, shown_class(study)
    gains, coefs = gain_shares(study.boosting.run), list(map(coefficients, linear))
    # Two classes have one row of coefficients, which speaks for the second.
    weights = [each[shown] if len(each) > 1 else each[0] for each in coefs]
    if len(dataset.classes or ()) == 2 and shown == 0:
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
    headings += [_("{model} coefficient").format(model=fit.title) for fit in linear]
    meaning = (
        _("A coefficient is the change in the score of {name} for one standard deviation.")
        if dataset.classes
        else _("A coefficient is the change in {name} for one standard deviation.")
    ).format(name=f"“{dataset.classes[shown] if dataset.classes else dataset.target_name}”")
    html = (
        markup.table(headings, rows)
        + columns_left_out(len(gains))
        + markup.paragraph(meaning, "aside")
    )
    return still(Note("features", html))


FEATURES = Tab("features", N_("Features"), _open)
