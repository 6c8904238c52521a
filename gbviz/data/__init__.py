"""Data sets: generated, bundled or uploaded, and split into training and validation rows."""
