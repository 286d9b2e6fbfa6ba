"""The widgets that only the topic `pca` needs."""
