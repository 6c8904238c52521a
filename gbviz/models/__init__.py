"""The engine: losses, one tree grower, boosting and linear paths. No charts, no Streamlit."""
