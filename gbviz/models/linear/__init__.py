"""Ridge, the lasso, the elastic net and logistic regression. Start at `path`."""
