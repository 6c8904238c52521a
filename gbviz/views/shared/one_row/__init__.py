"""The One row tab, which serves every page that boosts: why this row gets its prediction."""
