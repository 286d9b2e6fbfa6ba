"""Your turn: questions for the class."""
