"""Texts and numbers, in the language of whoever asked."""
