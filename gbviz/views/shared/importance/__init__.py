"""Which features matter, and how: importance and partial dependence."""
