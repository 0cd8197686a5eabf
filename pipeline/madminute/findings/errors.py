"""The exception types."""

from collections.abc import Iterable

from madminute.findings.finding import Finding, sort_findings


class MadminuteError(Exception):
    """The command could not run. `findings` locates the cause, if it is in a file."""

    def __init__(self, message: str, findings: Iterable[Finding] = ()) -> None:
        super().__init__(message)
        self.findings = sort_findings(findings)


class DataError(MadminuteError):
    """The book has errors, so nothing was written."""


class RefusedAttackError(MadminuteError):
    """The rules forbid the attack, or the weapon lacks a stat that the attack requires."""

    def __init__(self, weapon: str, reason: str) -> None:
        super().__init__(f"{weapon}: {reason}")
        self.weapon, self.reason = weapon, reason

    def __reduce__(self) -> tuple[object, ...]:
        """By default, pickle passes `args` to the constructor, but `args` holds only the message."""
        return type(self), (self.weapon, self.reason), self.__dict__


class InvalidImageError(Exception):
    """An image is unusable. The message is a clause that follows the image's name: `which is damaged`."""
