"""The widgets that only the topic `tsne` needs."""
