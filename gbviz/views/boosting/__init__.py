"""The Boosting page: one run, stage by stage."""
