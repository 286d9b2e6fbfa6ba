"""The widgets that only the topic `autoencoder` needs."""
