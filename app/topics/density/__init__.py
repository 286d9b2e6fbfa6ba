"""The widgets that only the topic `density` needs."""
