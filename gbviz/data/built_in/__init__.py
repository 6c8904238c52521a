"""The data sets that come with the app, made up or real."""
