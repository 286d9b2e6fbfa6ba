"""What the topics that run on a table's rows share."""
