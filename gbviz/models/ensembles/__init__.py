"""The road to boosting: one tree, the random forest and AdaBoost."""
