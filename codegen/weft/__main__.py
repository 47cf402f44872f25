"""Runs the command line as `python -m weft`."""

import sys

from weft.cli import main

sys.exit(main())
