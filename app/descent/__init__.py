"""The views of the gradient descent tab."""
