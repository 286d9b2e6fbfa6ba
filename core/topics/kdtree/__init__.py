"""The kd-tree: build, search, insert and delete."""
