"""Writes a build to the output directory without losing data, or compares the two."""

import contextlib
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from madminute.config.manifest import MANIFEST_FILE, ManifestEntry, encode_manifest, read_manifest
from madminute.config.project import format_path
from madminute.findings import output_codes
from madminute.findings.errors import DataError, MadminuteError
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.output.atomic_write import FileTransaction
from madminute.output.build_scope import BuildScope
from madminute.output.content_comparison import compute_content_digest, has_same_content
from madminute.output.fingerprint import InputFingerprint
from madminute.output.renderer import RenderedFile, Renderer
from madminute.output.stale_files import StaleFile, StaleReason, create_orphan_finding, create_stale_findings
from madminute.pipeline import CheckedBook
from madminute.renderers.registry import OUTPUTS
from madminute.renderers.template_export import get_output_file_name


class BuildResult(NamedTuple):
    files: list[Path]
    # The output name of each file from an earlier build whose inputs have changed.
    stale_outputs: dict[Path, str]
    warnings: Sequence[Finding] = ()


class OutputDirectory:
    """`path` defaults to the project's output directory. A subset build omits some weapons, or the card backs."""

    def __init__(self, book: CheckedBook, path: Path | None = None, *, is_subset_build: bool = False) -> None:
        self._book, self._is_subset_build = book, is_subset_build
        self._path = path or book.project.output_directory
        self._scope = BuildScope(book)
        self._fingerprint = InputFingerprint(book)
        self._manifest = {
            name: entry for name, entry in read_manifest(self._path).items() if os.path.isfile(self._path / name)
        }

    def write_files(self, files: Iterable[RenderedFile], *, overwrite: bool = False) -> BuildResult:
        """Write `files` atomically. Without `overwrite`, replace or delete only unedited files in the manifest."""
        built: dict[str, ManifestEntry] = {}
        with FileTransaction() as transaction:
            for file in files:
                self._raise_if_source(file.name)
                transaction.write(self._path / file.name, file.data)
                built[file.name] = self._create_manifest_entry(file)
            obsolete_names = self._find_obsolete_files(built)
            for name in obsolete_names:
                transaction.remove(self._path / name)
            # Checked last, to detect an edit that was saved during rendering.
            if not overwrite:
                self._raise_if_data_would_be_lost([*built, *obsolete_names], transaction)
            kept_entries = self._get_entries_except({*built, *obsolete_names})
            transaction.write(self._path / MANIFEST_FILE, encode_manifest(kept_entries | built))
            transaction.commit()
        orphan_names = self._find_orphaned_files(kept_entries)
        stale_entries = self._filter_stale_entries(kept_entries)
        return BuildResult(
            files=[self._path / name for name in built],
            stale_outputs={
                self._path / name: entry.output for name, entry in stale_entries.items() if name not in orphan_names
            },
            warnings=[create_orphan_finding(self._path, name, "warning") for name in orphan_names],
        )

    def check_up_to_date(self, files: Iterable[RenderedFile]) -> BuildResult:
        """Raise `DataError` if the directory differs from `files`, or contains a stale file from an earlier build."""
        built, stale = [], []
        for file in files:
            built.append(file.name)
            if not (self._path / file.name).is_file():
                stale.append(StaleFile(file.name, StaleReason.MISSING))
            elif not self._matches_file_on_disk(file):
                stale.append(StaleFile(file.name, StaleReason.OUT_OF_DATE))
        obsolete_names = self._find_obsolete_files(built)
        stale += (StaleFile(name, StaleReason.OBSOLETE) for name in obsolete_names)

        kept_entries = self._get_entries_except({*built, *obsolete_names})
        orphan_names = self._find_orphaned_files(kept_entries)
        candidates = self._filter_stale_entries(self._get_entries_except({*built, *obsolete_names, *orphan_names}))
        for name in sorted(candidates.keys() - self._find_unchanged_by_rendering(candidates)):
            stale.append(StaleFile(name, StaleReason.FROM_EARLIER_BUILD, f"build --only {candidates[name].output}"))
        findings = create_stale_findings(stale, self._path)
        findings += (create_orphan_finding(self._path, name, "error") for name in orphan_names)
        if findings:
            raise DataError("The output is out of date.", findings)
        return BuildResult([self._path / name for name in built], stale_outputs={})

    def _create_manifest_entry(self, file: RenderedFile) -> ManifestEntry:
        content, previous_entry = compute_content_digest(file.data), self._manifest.get(file.name)
        # If a partial build reproduces a file of a wider build, the file keeps the wider build's sources.
        if (
            previous_entry
            and previous_entry.content == content
            and not self._scope.contains_sources(previous_entry.sources)
        ):
            return previous_entry
        return ManifestEntry(
            file.output_name,
            content,
            self._fingerprint.compute_digest(file.output_name, file.name),
            self._scope.sources,
        )

    def _get_entries_except(self, names: Collection[str]) -> dict[str, ManifestEntry]:
        return {name: entry for name, entry in self._manifest.items() if name not in names}

    def _find_obsolete_files(self, built_names: Iterable[str]) -> list[str]:
        """Return the manifest's files that share a subdirectory with `built_names` but that a full build omits."""
        if self._is_subset_build or self._scope.is_project_subset:
            return []
        names = set(built_names)
        subdirectories = {PurePosixPath(name).parent for name in names if "/" in name}
        resolved_directory = self._path.resolve()
        return [
            name
            for name, entry in self._get_entries_except(names).items()
            if PurePosixPath(name).parent in subdirectories
            and self._scope.contains_sources(entry.sources)
            and (self._path / name).resolve().is_relative_to(resolved_directory)
            and not self._scope.is_source_file(self._path / name)
        ]

    def _find_orphaned_files(self, entries: Mapping[str, ManifestEntry]) -> list[str]:
        """Return the names of the `entries` that came from a custom template which no longer exists."""
        file_names = {get_output_file_name(path.name) for path in self._book.project.templates_directory.glob("*.j2")}
        return [
            name
            for name, entry in entries.items()
            if entry.output not in OUTPUTS and name not in file_names and self._scope.contains_sources(entry.sources)
        ]

    def _raise_if_source(self, name: str) -> None:
        self._book.project.raise_if_in_library(self._path / name)
        if self._scope.is_source_file(self._path / name):
            raise MadminuteError(
                f"{format_path(self._path / name)} is one of the book's own sources, so it will not be overwritten. "
                "Choose another folder with --out."
            )

    def _raise_if_data_would_be_lost(self, names: Iterable[str], transaction: FileTransaction) -> None:
        findings = []
        for name in names:
            path, entry = self._path / name, self._manifest.get(name)
            if not path.is_file():
                continue
            current_data = path.read_bytes()
            if entry and entry.content == compute_content_digest(current_data):
                continue
            replacement = transaction.read_staged_content(path)
            if replacement is not None and has_same_content(current_data, replacement):
                continue
            reason = "has been changed since it was built" if entry else "is not recorded as madminute's own"
            action = "removed" if replacement is None else "replaced"
            findings.append(
                create_finding(
                    output_codes.WOULD_BE_LOST(subject=name, cause=reason, action=action),
                    SourceLocation(format_path(path)),
                )
            )
        if findings:
            files = ", ".join(finding.file for finding in findings[:10])
            if len(findings) > 10:
                files += f" and {len(findings) - 10:,} more"
            raise MadminuteError(f"Nothing was written, to keep {files}. --overwrite builds regardless.", findings)

    def _filter_stale_entries(self, entries: Mapping[str, ManifestEntry]) -> dict[str, ManifestEntry]:
        """Return the `entries` that were built from this build's sources, and whose inputs have changed."""
        return {
            name: entry
            for name, entry in entries.items()
            if self._scope.contains_sources(entry.sources)
            and entry.made_from != self._fingerprint.compute_digest(entry.output, name)
        }

    def _find_unchanged_by_rendering(self, candidates: Mapping[str, ManifestEntry]) -> set[str]:
        """Render the outputs of `candidates` again, and return the names of the files that match those on disk."""
        if not candidates:
            return set()
        unchanged_names: set[str] = set()
        catalogue = self._book.build_catalogue()
        for output in {entry.output for entry in candidates.values()}:
            # An output that can no longer be rendered is stale.
            with contextlib.suppress(MadminuteError), Renderer(self._book.project, catalogue.settings) as renderer:
                files = renderer.render_files(self._book, catalogue, [output])
                unchanged_names |= {
                    file.name for file in files if file.name in candidates and self._matches_file_on_disk(file)
                }
        return unchanged_names

    def _matches_file_on_disk(self, file: RenderedFile) -> bool:
        return has_same_content((self._path / file.name).read_bytes(), file.data)
