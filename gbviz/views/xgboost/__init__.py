"""The XGBoost page: boosting in which every leaf has to pay for itself."""
