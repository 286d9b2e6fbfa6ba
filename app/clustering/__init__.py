"""The views of the k-means tab."""
