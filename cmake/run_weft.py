#!/usr/bin/env python3
"""Runs the generator that belongs with this CMake package, whatever other Weft is installed."""

import runpy
import sys
from pathlib import Path

root = Path(__file__).resolve().parent.parent
# In the wheel, the root is weft/share, inside the package itself.
sys.path[0] = str(root / "codegen" if (root / "codegen").is_dir() else root.parent.parent)
sys.dont_write_bytecode = True  # a build writes only to its build tree
runpy.run_module("weft", run_name="__main__")
