"""The By hand page: a table small enough for paper, worked through one formula at a time."""
