"""Principal component analysis of images."""
