"""A project's paths, settings, themes, labels and limits."""
