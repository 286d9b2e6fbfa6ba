"""The widgets that only the topic `mixture` needs."""
