"""Classification by the k nearest neighbors."""
