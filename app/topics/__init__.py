"""The views of the topics that need more than marks."""
