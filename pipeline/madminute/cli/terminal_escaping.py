"""Escaping users' text, so that a terminal or a CI runner does not interpret it as commands."""

import re

# Control characters, line separators, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
# GitHub Actions runs a line that starts with `::`, or that has `##[` anywhere.
_RUNNER_COMMAND = re.compile(r"^\s*:(?=:)|##(?=\[)")


def escape_control_characters(text: str) -> str:
    """Replace each control character in `text` with its escape sequence, such as `\\n` or `\\x1b`."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def escape_terminal_text(text: str) -> str:
    """Escape the control characters in `text`, and insert a backslash in each GitHub Actions command prefix."""
    return _RUNNER_COMMAND.sub(lambda match: match[0] + "\\", escape_control_characters(text))
