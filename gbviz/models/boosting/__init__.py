"""Gradient boosting and XGBoost: one loop, its losses, and the run it leaves. Start at `loop`."""
