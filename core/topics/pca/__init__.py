"""Principal component analysis of a table."""
