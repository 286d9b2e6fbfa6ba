"""Tables and other data: what they are, how they are read, and how they are made."""
