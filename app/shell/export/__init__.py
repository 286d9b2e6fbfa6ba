"""Export, for the window and for `mlsteps export`."""
