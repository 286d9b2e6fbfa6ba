"""The kd-tree tab: building and searching the tree, and classifying by neighbors."""
