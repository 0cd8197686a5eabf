"""Replaces a set of files atomically."""

import contextlib
import secrets
import shutil
import signal
import stat
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from madminute.config.project import format_path
from madminute.findings.errors import MadminuteError

_STAGING_PREFIX = ".madminute-"
_ABANDONED_AFTER_SECONDS = 3600


def write_atomically(files: Iterable[tuple[Path, bytes]]) -> list[Path]:
    written_paths = []
    with FileTransaction() as transaction:
        for path, data in files:
            transaction.write(path, data)
            written_paths.append(path)
        transaction.commit()
    return written_paths


class FileTransaction(contextlib.AbstractContextManager["FileTransaction"]):
    """Stages new files in a directory beside their targets. No target transaction until `commit`."""

    def __init__(self) -> None:
        # The staged file for each target, or None if the target will be deleted.
        self._replacements: dict[Path, Path | None] = {}
        self._staging_directories: dict[Path, Path] = {}
        self._created_directories: list[Path] = []

    def __exit__(self, *_: object) -> None:
        for staging_directory in self._staging_directories.values():
            _remove_staging_directory(staging_directory)
        # `rmdir` fails on a directory that is not empty.
        for directory in reversed(self._created_directories):
            with contextlib.suppress(OSError):
                directory.rmdir()

    def write(self, target: Path, data: bytes) -> None:
        with _translate_os_errors(target):
            if target.is_dir():
                raise IsADirectoryError(0, "A directory has that name")
            staged_path = self._get_staging_directory(target) / f"new-{target.name}"
            staged_path.write_bytes(data)
            if target.exists():
                shutil.copymode(target, staged_path)
        self._replacements[target] = staged_path

    def remove(self, target: Path) -> None:
        self._replacements[target] = None

    def read_staged_content(self, target: Path) -> bytes | None:
        """Return the staged content of `target`, or None if it will be deleted."""
        staged_path = self._replacements[target]
        return staged_path.read_bytes() if staged_path else None

    def commit(self) -> None:
        backups = {target: self._create_backup(target) for target in self._replacements}
        with _defer_signals(), contextlib.ExitStack() as rollback:
            for target, staged_path in self._replacements.items():
                with _translate_os_errors(target):
                    _replace_or_delete(staged_path, target)
                rollback.callback(_replace_or_delete, backups[target], target)
            rollback.pop_all()

    def _create_backup(self, target: Path) -> Path | None:
        """Copy `target`. On Windows, a hard link to a PDF that is open in a viewer could not be deleted."""
        if not target.exists():
            return None
        with _translate_os_errors(target):
            backup = self._get_staging_directory(target) / f"old-{target.name}"
            shutil.copyfile(target, backup, follow_symlinks=False)
            # Some network drives support neither modes nor timestamps.
            with contextlib.suppress(OSError):
                shutil.copystat(target, backup, follow_symlinks=False)
        return backup

    def _get_staging_directory(self, target: Path) -> Path:
        directory = target.parent
        if directory not in self._staging_directories:
            self._created_directories += reversed([parent for parent in target.parents if not parent.exists()])
            directory.mkdir(parents=True, exist_ok=True)
            _remove_abandoned_staging_directories(directory)
            # On Windows, files created in a `mkdtemp` directory are readable only by their owner.
            self._staging_directories[directory] = directory / f"{_STAGING_PREFIX}{secrets.token_hex(4)}"
            self._staging_directories[directory].mkdir()
        return self._staging_directories[directory]


def _replace_or_delete(source: Path | None, target: Path) -> None:
    if source:
        source.replace(target)
    else:
        target.unlink(missing_ok=True)


@contextlib.contextmanager
def _translate_os_errors(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = (error.strerror or str(error)).rstrip(".")
        message = f"Could not write {format_path(target)}: {reason}. Nothing was changed."
        if isinstance(error, PermissionError):
            message += " If it is open in another program, close it."
        raise MadminuteError(message) from None


@contextlib.contextmanager
def _defer_signals() -> Iterator[None]:
    """Defer SIGINT and SIGTERM until the block exits. Only the main thread receives signals."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    deferred_signals: list[int] = []
    handlers = {
        signal_number: signal.signal(signal_number, lambda number, _: deferred_signals.append(number))
        for signal_number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for signal_number, handler in handlers.items():
            signal.signal(signal_number, handler)
        if deferred_signals:
            signal.raise_signal(deferred_signals[0])


def _remove_staging_directory(staging_directory: Path) -> None:
    # Windows will not delete a read-only file, and a staged file has the mode of the one that it replaces.
    with contextlib.suppress(OSError):
        for file in staging_directory.iterdir():
            if not file.is_symlink():
                file.chmod(stat.S_IREAD | stat.S_IWRITE)
    shutil.rmtree(staging_directory, ignore_errors=True)


def _remove_abandoned_staging_directories(directory: Path) -> None:
    """Delete the staging directories that killed builds left in `directory`, unless they hold other files."""
    for staging_directory in directory.glob(_STAGING_PREFIX + "?" * 8):
        with contextlib.suppress(OSError):
            is_old = time.time() - staging_directory.stat().st_mtime > _ABANDONED_AFTER_SECONDS
            has_only_staged_files = all(file.name.startswith(("new-", "old-")) for file in staging_directory.iterdir())
            if is_old and has_only_staged_files and not staging_directory.is_symlink():
                _remove_staging_directory(staging_directory)
