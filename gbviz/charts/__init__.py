"""Pure functions from a fitted model to the panels of a board: charts, tables and formulas."""
