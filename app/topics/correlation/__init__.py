"""The widgets that only the topic `correlation` needs."""
