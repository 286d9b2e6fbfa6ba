"""The k-means tab: finding groups in data."""
