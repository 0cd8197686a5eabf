"""The game's notation: lenient parsers and strict formatters."""
