"""What every topic gets: the window, the transport, the panel, undo and background work."""
