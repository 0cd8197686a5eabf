"""The documented Python API."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from madminute.analysis import queries
from madminute.config.editions import open_edition, select_edition
from madminute.config.project import open_project
from madminute.findings.finding import Finding
from madminute.findings.progress import ProgressCallback
from madminute.manuscripts.check_prose import add_prose_findings
from madminute.models.dataframe import build_dataframe
from madminute.models.selection import FilterTerms, WeaponSelector
from madminute.pipeline import CheckedBook, check_project
from madminute.rules.attack import Attack
from madminute.rules.situation import Situation

if TYPE_CHECKING:
    import pandas as pd

    from madminute.analysis.balance_report import BalanceReport
    from madminute.analysis.weapon_comparison import WeaponComparison
    from madminute.diffing.comparison import Comparison
    from madminute.diffing.records import BookVersion
    from madminute.manuscripts.proof.proofreader import Proof


class Book:
    """A source book that has been read, checked and derived. Create one with `load`."""

    def __init__(self, checked_book: CheckedBook) -> None:
        self._checked_book = checked_book
        self._render_warnings: Sequence[Finding] = ()

    @property
    def findings(self) -> list[Finding]:
        """The findings of `madminute check`, then any other warnings from the last `render` or `build`."""
        findings = self._book_with_prose_findings.findings
        known_findings = set(findings)
        return [*findings, *(warning for warning in self._render_warnings if warning not in known_findings)]

    @property
    def ok(self) -> bool:
        """Whether the book is free of errors. It may have warnings."""
        return self._book_with_prose_findings.ok

    @cached_property
    def _book_with_prose_findings(self) -> CheckedBook:
        return add_prose_findings(self._checked_book)

    def to_dataframe(self) -> "pd.DataFrame":
        """Return a row for each weapon, with the values of `weapons.json` flattened into columns like `rof.single`."""
        return build_dataframe(self._checked_book.build_catalogue())

    def render(
        self, *only: str, types: FilterTerms = (), sections: FilterTerms = (), names: FilterTerms = (), **settings: Any
    ) -> dict[str, bytes]:
        """Return each file's content by name, for the outputs in `only` or else the default ones. Write nothing."""
        from madminute.output.renderer import Renderer

        catalogue = WeaponSelector(self._checked_book.build_catalogue(**settings)).select(types, sections, names)
        with Renderer(self._checked_book.project, catalogue.settings) as renderer:
            files = {file.name: file.data for file in renderer.render_files(self._checked_book, catalogue, only)}
        self._render_warnings = renderer.warnings
        return files

    def build(
        self,
        *only: str,
        types: FilterTerms = (),
        sections: FilterTerms = (),
        names: FilterTerms = (),
        changed_since: str | Path | None = None,
        check: bool = False,
        overwrite: bool = False,
        progress: ProgressCallback | None = None,
        **settings: Any,
    ) -> list[Path]:
        """Write the outputs in `only` atomically, and return their paths.

        With `check`, write nothing, and raise if the files on disk are stale. With `overwrite`, replace even files
        that madminute did not write or that have been edited since.
        """
        from madminute.build import build_book

        catalogue = WeaponSelector(self._checked_book.build_catalogue(**settings)).select(types, sections, names)
        build = build_book(
            self._checked_book,
            catalogue,
            only,
            changed_since=changed_since,
            check=check,
            overwrite=overwrite,
            progress=progress,
        )
        self._render_warnings = build.warnings
        return build.files

    def explain(self, name: str) -> queries.Explanation:
        """Return the only weapon whose name contains `name`, with the derivation of its stats."""
        return queries.explain_weapon(self._checked_book, name)

    def attack(
        self,
        name: str,
        distance: float | str,
        *,
        mode: str | None = None,
        modifiers: FilterTerms = (),
        without: FilterTerms = (),
        load: str | None = None,
        two_handed: bool = False,
        rushed: bool = False,
        phase: int | None = None,
        dim_light: int | None = None,
        target_agility: int | None = None,
        skill: int | None = None,
        stat: int | None = None,
    ) -> Attack:
        """Return the number needed for each shot of a Round. `distance` is in metres, or is text such as `1km`."""
        situation = Situation(
            metres=queries.parse_distance_metres(distance, self._checked_book.rules),
            mode=mode,
            modifiers=queries.parse_names(modifiers),
            without=queries.parse_names(without),
            load=load,
            two_handed=two_handed,
            rushed=rushed,
            phase=phase,
            # The penalty may be given with its sign or without.
            dim_light=None if dim_light is None else abs(dim_light),
            target_agility=target_agility,
            skill_and_stat=queries.sum_skill_and_stat(skill, stat),
        )
        return queries.resolve_weapon_attack(self._checked_book, name, situation)

    def compare(self, *names: str, skill: int | None = None, stat: int | None = None) -> "WeaponComparison":
        """Return the weapons that match `names` side by side. `skill` and `stat` add the expected hits."""
        from madminute.analysis.weapon_comparison import WeaponComparison

        return WeaponComparison(self._checked_book, names, queries.sum_skill_and_stat(skill, stat))

    def balance(self) -> "BalanceReport":
        """Return the dominated weapons, the duplicates and the price outliers."""
        from madminute.analysis.balance_report import BalanceReport

        return BalanceReport(self._checked_book.build_catalogue())

    def proof(self, *manuscripts: str | Path) -> "Proof":
        """Check the profiles and weapon tables in the Word, Markdown and text `manuscripts` against the book."""
        from madminute.manuscripts.proof.proofreader import proof_manuscripts

        return proof_manuscripts(self._checked_book, manuscripts)

    def sync(self, *manuscripts: str | Path, check: bool = False, overwrite: bool = False) -> list[Path]:
        """Regenerate the marked regions of `manuscripts` atomically, and return the paths that changed.

        With `check`, write nothing, and raise if a region is stale. With `overwrite`, replace even content that
        `sync` did not write.
        """
        from madminute.manuscripts.sync.manuscripts import sync_manuscripts

        return sync_manuscripts(self._checked_book, manuscripts, check=check, overwrite=overwrite)


def load(*paths: str | Path, out: str | Path | None = None, language: str | None = None) -> Book:
    """Read, check and derive the files and directories in `paths` as one book. The default is the current project.

    Problems in the data become the book's findings. `out` is the output directory for `build`. `language` selects a
    translated edition.
    """
    return Book(check_project(open_edition(paths, out, language)))


def diff(old: Book | str | Path, new: Book | str | Path, *, language: str | None = None) -> "Comparison":
    """Compare `old` with `new`. Each is a book, a file or directory, an exported `weapons.json` or a git revision."""
    from madminute.diffing.comparison import Comparison
    from madminute.diffing.versions import create_version, is_source_path, load_version

    # A git revision is read at the same path as the other version, and the errata use that project's theme.
    project = None
    for version in (old, new):
        if isinstance(version, Book):
            project = version._checked_book.project
            language = language or project.settings.language
        elif is_source_path(str(version)):
            project = open_project([version])

    def load_book_version(version: Book | str | Path) -> "BookVersion":
        if isinstance(version, Book):
            return create_version(version._checked_book)
        return load_version(str(version), project.requested_paths if project else (), language)

    edition = select_edition(project or open_project(["."]), language)
    return Comparison(load_book_version(old), load_book_version(new), edition)
