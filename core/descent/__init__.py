"""Gradient descent: optimizers, paths over a surface, and linear regression."""
