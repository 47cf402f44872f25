"""Scene files: checking and packing them, and printing saves and packed scenes as such files."""
