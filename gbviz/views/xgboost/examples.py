"""Data and settings on which one of XGBoost's improvements is plain to see."""

from gbviz.views.xgboost.settings import example

PRUNE_OR_STOP = example(data="switches", max_depth=2, learning_rate=1, gamma=10, n_estimators=1)

BY_TOPIC = {
    "regularization": example(
        data="sine", rows=80, noise=0.5, max_depth=4, n_estimators=100, gamma=1, stage=100
    ),
    "newton": example(data="circle", max_depth=2, n_estimators=300, gamma=0, stage=30),
    "missing": example(data="gaps", max_depth=1, learning_rate=1, n_estimators=1),
    "bins": example(
        data="border", max_depth=1, gamma=0, tree_method="approx", max_bin=10, stage=21
    ),
    "sampling": example(
        data="friedman",
        max_depth=6,
        learning_rate=0.1,
        n_estimators=100,
        stage=100,
        subsample=0.5,
        colsample_bytree=0.8,
    ),
    "scale": example(data="friedman"),
}
