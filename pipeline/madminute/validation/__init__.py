"""Parsing the notation in a book's tables, and checking it with the pandera schemas."""
