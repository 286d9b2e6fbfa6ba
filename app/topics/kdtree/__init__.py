"""The widgets that only the topic `kdtree` needs."""
