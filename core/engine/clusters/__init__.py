"""What the clustering topics share."""
