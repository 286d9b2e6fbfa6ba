"""The widgets that only the topic `regression` needs."""
