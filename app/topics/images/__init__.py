"""The widgets that only the topic `images` needs."""
