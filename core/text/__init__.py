"""Sentences, numbers, formulas and questions."""
