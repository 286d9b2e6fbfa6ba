"""Editing, saving and restoring lessons."""
