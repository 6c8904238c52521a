"""The Your data page: a constant, linear models and boosting, compared on a visitor's table."""
