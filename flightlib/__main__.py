"""`python -m flightlib` is the `flightlib` command."""

from .cli import main

raise SystemExit(main())
