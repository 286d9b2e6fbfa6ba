"""The window and the command line. Importing this package does not import Qt."""

from .launch import show

__all__ = ["show"]
