"""The views of the kd-tree tab."""
