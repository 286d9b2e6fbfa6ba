"""The widgets that only the topic `descent` needs."""
