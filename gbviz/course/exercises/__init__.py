"""Checked exercises: arithmetic to do on paper, and challenges for the page's own sliders."""
