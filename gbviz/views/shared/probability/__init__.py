"""The Probability tab, for any boosted classifier."""
