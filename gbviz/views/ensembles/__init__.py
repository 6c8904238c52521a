"""The Ensembles page: one tree, a forest, AdaBoost and gradient boosting on the same data."""
