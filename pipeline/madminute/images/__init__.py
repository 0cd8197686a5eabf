"""Locating, validating, sanitizing and resizing a project's images."""
