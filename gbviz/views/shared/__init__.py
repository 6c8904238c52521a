"""What several pages have in common: the choice of data, and boosting stage by stage."""
