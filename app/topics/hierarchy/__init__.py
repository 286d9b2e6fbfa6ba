"""The widgets that only the topic `hierarchy` needs."""
