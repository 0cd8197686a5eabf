"""The preview's state, which `watch` updates and the page long-polls."""

import secrets
import threading
import time
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import msgspec

from madminute.findings.errors import MadminuteError
from madminute.findings.finding import Finding
from madminute.models.records.weapon import WeaponRecord
from madminute.pipeline import CheckedBook

_MAX_LISTED_FINDINGS = 500
_PREVIEW_SUFFIXES = (".pdf", ".html")


class FindingItem(msgspec.Struct, frozen=True):
    severity: str
    code: str
    place: str
    weapon: str | None
    message: str
    hint: str


class FindingSummary(msgspec.Struct, frozen=True):
    errors: int = 0
    warnings: int = 0
    # Errors first, truncated to `_MAX_LISTED_FINDINGS`.
    listed: Sequence[FindingItem] = ()


class WeaponItem(msgspec.Struct, frozen=True, gc=False):
    id: str
    name: str


class WeaponChange(msgspec.Struct, frozen=True):
    # Distinguishes successive edits of the same weapons.
    version: str
    weapons: Sequence[WeaponItem]


class DeckSummary(msgspec.Struct, frozen=True):
    # Changes whenever any card's image may have changed.
    version: str
    # The number of the save that the cards are rendered from.
    save: int
    # Card width divided by height.
    aspect: float
    cards: Sequence[WeaponItem]
    # The ids of the changed weapons that have cards.
    changed: Sequence[str]


class FileItem(msgspec.Struct, frozen=True):
    # Changes with the file's content.
    version: str
    # The number of the save that the file was built from.
    save: int


class StateSnapshot(msgspec.Struct, frozen=True, kw_only=True):
    """The page receives this as JSON."""

    version: str
    # The project directory's name, which distinguishes books with the same title.
    directory_name: str
    title: str = ""
    save: int = 0
    phase: Literal["checking", "errors", "building", "not-built", "done"] = "checking"
    # The Unix time at which `phase` began.
    since: float = 0
    failure: str | None = None
    findings: FindingSummary = FindingSummary()
    skipped: Sequence[str] = ()
    deck: DeckSummary | None = None
    change: WeaponChange | None = None
    files: Mapping[str, FileItem] = {}


class PreviewState:
    def __init__(self, directory_name: str) -> None:
        self._condition = threading.Condition()
        self._snapshot = StateSnapshot(version=generate_version_token(), directory_name=directory_name)
        self._file_contents: dict[str, bytes] = {}
        self._book_findings: Sequence[Finding] = ()
        # From the last valid save.
        self.weapons: Sequence[WeaponRecord] = ()

    def wait_for_change(self, version: str, timeout_seconds: float) -> StateSnapshot | None:
        """Return the snapshot once its version differs from `version`, or None after `timeout_seconds`."""
        with self._condition:
            has_changed = self._condition.wait_for(lambda: self._snapshot.version != version, timeout_seconds)
            return self._snapshot if has_changed else None

    def get_file_content(self, name: str) -> bytes | None:
        """Return None if `name` is unknown, or if the book has errors and the file is therefore stale."""
        with self._condition:
            is_available = self._snapshot.phase != "errors" and name in self._snapshot.files
            return self._file_contents[name] if is_available else None

    def begin_save(self) -> "SaveReporter":
        with self._condition:
            self._update(save=self._snapshot.save + 1, phase="checking", failure=None)
            return self.get_current_reporter()

    def get_current_reporter(self) -> "SaveReporter":
        return SaveReporter(self, self._snapshot.save)

    def publish(self, save_number: int, **changes: Any) -> None:
        """Apply `changes` to the snapshot, unless a later save has superseded `save_number`."""
        with self._condition:
            if save_number == self._snapshot.save:
                self._update(**changes)

    def publish_findings(self, save_number: int, findings: Sequence[Finding], **changes: Any) -> None:
        self._book_findings = findings
        self.publish(save_number, findings=_summarize_findings(findings), **changes)

    def publish_file(self, save_number: int, name: str, data: bytes) -> None:
        with self._condition:
            if save_number != self._snapshot.save:
                return
            previous_item = self._snapshot.files.get(name)
            version = (
                previous_item.version
                if previous_item and self._file_contents[name] == data
                else generate_version_token()
            )
            self._file_contents[name] = data
            self._update(files={**self._snapshot.files, name: FileItem(version, save_number)})

    def publish_build_result(self, save_number: int, findings: Sequence[Finding], error_message: str | None) -> None:
        """Publish the final phase, and remove the files that the build of `save_number` did not produce.

        If it failed before any output was rendered, the previous files remain, and the page marks them as stale.
        """
        with self._condition:
            files = {name: file for name, file in self._snapshot.files.items() if file.save == save_number}
            listed = _summarize_findings([*findings, *self._book_findings])
            self.publish(
                save_number,
                phase="not-built" if error_message else "done",
                failure=error_message,
                findings=listed,
                files=files or self._snapshot.files,
            )

    def _update(self, **changes: Any) -> None:
        if "phase" in changes:
            changes["since"] = time.time()
        self._snapshot = msgspec.structs.replace(self._snapshot, version=generate_version_token(), **changes)
        self._condition.notify_all()


class SaveReporter(NamedTuple):
    """Publishes the events of one save to `preview_state`."""

    preview_state: PreviewState
    save_number: int

    def report_read_error(self, error: MadminuteError) -> None:
        self.preview_state.publish_findings(
            self.save_number, error.findings, phase="errors", failure=str(error), skipped=()
        )

    def report_checked(self, book: CheckedBook) -> None:
        self.preview_state.publish_findings(
            self.save_number,
            book.findings,
            phase="building" if book.ok else "errors",
            failure=None,
            title=book.project.settings.title,
            skipped=book.read_result.skipped,
        )

    def report_weapons(self, weapons: Sequence[WeaponRecord], deck: DeckSummary, change: WeaponChange | None) -> None:
        self.preview_state.weapons = weapons
        self.preview_state.publish(self.save_number, deck=deck, change=change)

    def report_file(self, name: str, data: bytes) -> None:
        if name.endswith(_PREVIEW_SUFFIXES):
            self.preview_state.publish_file(self.save_number, name, data)

    def report_build_error(self, error: MadminuteError) -> None:
        self.preview_state.publish_build_result(self.save_number, error.findings, str(error))

    def report_built(self, warnings: Sequence[Finding]) -> None:
        self.preview_state.publish_build_result(self.save_number, warnings, None)


def generate_version_token() -> str:
    """Return a random token. A counter would repeat its values after `watch` restarts."""
    return secrets.token_hex(8)


def _summarize_findings(findings: Sequence[Finding]) -> FindingSummary:
    errors = [finding for finding in findings if finding.severity == "error"]
    warnings = [finding for finding in findings if finding.severity != "error"]
    listed = [
        FindingItem(
            finding.severity, finding.code, str(finding.location), finding.weapon, finding.message, finding.hint
        )
        for finding in [*errors, *warnings][:_MAX_LISTED_FINDINGS]
    ]
    return FindingSummary(len(errors), len(warnings), listed)
