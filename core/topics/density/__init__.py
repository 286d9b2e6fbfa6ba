"""Density-based clustering: DBSCAN."""
