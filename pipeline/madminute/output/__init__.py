"""Writes the output directory, and detects edited and stale files in it."""
