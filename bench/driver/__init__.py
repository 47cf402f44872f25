"""Builds the benchmark, runs its rows and reports on them. scripts/bench starts it."""
