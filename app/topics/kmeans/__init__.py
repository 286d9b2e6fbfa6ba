"""The widgets that only the topic `kmeans` needs."""
