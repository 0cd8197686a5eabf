"""Compares two versions of a book."""
