"""Taking work away: scripts, notebooks and tables, and checks against the real libraries."""
