"""The user's table in the window: how it was read, its cells, and its points."""
