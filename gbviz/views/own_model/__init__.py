"""The pages of a model that was fitted in Python. `gbviz.show` makes one for each model."""
