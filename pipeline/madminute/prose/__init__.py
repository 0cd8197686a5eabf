"""Parsing and checking the Markdown of chapters, Descriptions and the blurb."""
