"""Each formula in words and numbers, once, for every page and exercise that shows it."""
