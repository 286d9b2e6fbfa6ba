"""`python -m mlsteps.app` is the `mlsteps` command."""

from .cli import main

raise SystemExit(main())
