"""One tree: how it is stored, and the grower that makes every tree in gbviz. Start at `grower`."""
