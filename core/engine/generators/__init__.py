"""Making a whole topic from one generator."""
