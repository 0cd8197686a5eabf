"""Rebuilding on every save, with a live preview."""
