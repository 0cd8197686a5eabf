"""Decode each file format into grids of text."""
