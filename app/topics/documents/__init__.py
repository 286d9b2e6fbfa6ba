"""The widgets that only the topic `documents` needs."""
