"""The PCA tab: projections and what they keep."""
