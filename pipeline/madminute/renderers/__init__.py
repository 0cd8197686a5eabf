"""Turning a catalogue into files, through Jinja templates."""
