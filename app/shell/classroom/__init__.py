"""For teaching: presenting, lessons and Your turn."""
