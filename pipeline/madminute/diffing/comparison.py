"""`Comparison`: the difference between two versions of a book, and its errata."""

from functools import cached_property
from typing import Any

from madminute.config.project import Project
from madminute.diffing.changes import compute_difference
from madminute.diffing.records import BookVersion, Difference
from madminute.models.edition_labels import load_edition_labels


class Comparison:
    """`project` supplies the errata's language, theme, page size and templates."""

    def __init__(self, old: BookVersion, new: BookVersion, project: Project) -> None:
        self._old, self._new, self.project = old, new, project

    @cached_property
    def difference(self) -> Difference:
        """Every change, including those that no output prints."""
        settings = self.project.settings._replace(units=self._new.settings.units if self._new.settings else "both")
        return compute_difference(self._old, self._new, load_edition_labels(self.project.root, settings))

    def render_workbook(self) -> bytes:
        """Return an `.xlsx` file with the summary by cause, and a row for each change."""
        from madminute.diffing.spreadsheets import render_difference_workbook

        return render_difference_workbook(self.difference)

    def errata_markdown(self) -> str:
        from madminute.diffing.errata_output import render_errata_markdown

        return render_errata_markdown(self._errata_variables, self.project)

    def errata_pdf(self) -> bytes:
        from madminute.diffing.errata_output import render_errata_pdf

        return render_errata_pdf(self._errata_variables, self.project)

    @cached_property
    def _errata_variables(self) -> dict[str, Any]:
        """This may typeset the old version, which `difference` never does."""
        from madminute.diffing.errata_output import build_template_variables

        return build_template_variables(self.difference, self._old, self._new, self.project)
