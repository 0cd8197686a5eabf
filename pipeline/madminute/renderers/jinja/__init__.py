"""Finding and running Jinja templates, with escaping for each output language."""
