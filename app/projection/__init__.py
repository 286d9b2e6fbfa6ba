"""The views of the PCA tab."""
