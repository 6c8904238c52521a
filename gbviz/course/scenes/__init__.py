"""Scenes: short links that ask the student to predict, and then explain what the run shows."""
