"""The charts that only this page draws."""
