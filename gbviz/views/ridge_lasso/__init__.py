"""The Ridge and lasso page. Every chart and tab follows the one alpha cursor."""
