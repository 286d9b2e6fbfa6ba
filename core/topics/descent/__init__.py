"""Gradient descent on a typed function."""
