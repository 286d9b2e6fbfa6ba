"""The widgets that only the topic `colors` needs."""
