"""Agglomerative hierarchical clustering."""
