"""The scene about a rare class, on the Boosting page."""

import numpy as np

from gbviz.course.scenes.scene import Answer, Finding, Scene, finding
from gbviz.language.translation import N_, _
from gbviz.views.boosting.study import BoostingStudy

HARDLY_ANY = 0.05  # of the ill


def _called_ill(study: BoostingStudy, stage: int) -> tuple[int, int]:
    """How many of the validation rows are found, and how many are false alarms."""
    X, y = study.dataset.held_out
    called = study.run.first(stage).predict_proba(X)[:, 1] > study.settings.threshold
    return int(np.sum(called & (y == 1))), int(np.sum(called & (y == 0)))


def _nobody_found(study: BoostingStudy, stage: int) -> Finding:
    """The plain model makes the point, and the student's remedy is set beside it."""
    plain, y = study.but(threshold=0.5, scale_pos_weight=1.0), study.dataset.held_out.y
    (found, alarms), ill = _called_ill(plain, stage), int(y.sum())
    found_now, alarms_now = _called_ill(study, stage)
    template = _(
        "At threshold 0.5 and weight 1, the model is {accuracy} correct, and finds {found} of the "
        "{ill} who are ill. Always naming the majority class is {majority} correct."
    )
    if study.settings.pick("threshold", "scale_pos_weight") != {
        "threshold": 0.5,
        "scale_pos_weight": 1,
    }:
        template += " " + _("With your settings it finds {now}, for {alarms} false alarms.")
    return finding(
        template,
        stage and found <= HARDLY_ANY * ill,
        accuracy=f"{1 - (ill - found + alarms) / len(y):.0%}",
        found=found,
        ill=ill,
        majority=f"{study.dataset.majority_accuracy:.0%}",
        now=found_now,
        alarms=alarms_now,
    )


SCENE = Scene(
    "rare-class",
    N_("94% correct, and nobody found"),
    N_(
        "This model calls a patient ill if its probability of illness is above a threshold, "
        "0.5. It is right for 94% of 1,000 new patients, of whom 60 are ill. How many of "
        "those 60 does it find?"
    ),
    N_(
        "So look at recall, the share of the ill who are found, and precision, the share of "
        "alarms that are true. Lower the threshold to 0.1, or make each ill patient weigh 16: "
        "the dot moves up the curve."
    ),
    before={"data": "rare", "max_depth": 1, "min_samples_leaf": 30, "tab": "probability"},
    find=_nobody_found,
    watch=["confusion", "roc"],
    withheld=["confusion", "log odds", "roc", "precision-recall", "calibration", "accuracy", "fit"],
    controls=["threshold", "scale_pos_weight"],
    choices=[
        Answer(N_("About 56"), N_("The 94% counts the healthy too, and they are nearly everyone.")),
        Answer(N_("About half"), N_("Hardly any patient is more likely ill than healthy.")),
        Answer(N_("None"), is_right=True),
    ],
)
