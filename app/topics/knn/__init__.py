"""The widgets that only the topic `knn` needs."""
