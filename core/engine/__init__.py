"""From a scene to its run and its frames."""
