"""`FindingCode`, a message template, and `Problem`, a formatted message without a location."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]


class Problem(NamedTuple):
    """A `Finding` without a location."""

    code: str
    severity: Severity
    message: str
    hint: str


class FindingCode(NamedTuple):
    """A kind of problem. Calling it formats `message` and `hint` with the keyword arguments."""

    severity: Severity
    code: str
    message: str
    hint: str
    explanation: str

    def __call__(self, **message_fields: object) -> Problem:
        return Problem(
            self.code, self.severity, self.message.format_map(message_fields), self.hint.format_map(message_fields)
        )
