"""From a file to a grid of cells, and from a grid to columns. `loading.py` calls these modules."""
