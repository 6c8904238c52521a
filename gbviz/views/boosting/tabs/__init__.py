"""The tabs beneath the main panels."""
