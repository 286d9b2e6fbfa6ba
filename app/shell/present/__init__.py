"""Presenting on a full screen."""
