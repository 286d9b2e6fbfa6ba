"""A typed formula in x and y: reading it, evaluating it and typesetting it."""
