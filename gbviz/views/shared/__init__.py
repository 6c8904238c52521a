"""What several pages have in common: the choice of data, boosting stage by stage, and tabs."""
