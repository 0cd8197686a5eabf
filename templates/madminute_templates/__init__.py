"""The Jinja templates, the themes and the starter project."""
