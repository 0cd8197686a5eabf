"""Rendering a region's content, for Markdown or Word."""

from collections.abc import Sequence
from typing import NamedTuple

from madminute.chapters.region_authorship import EditDetector
from madminute.chapters.region_content import Block, RegionContent
from madminute.findings import output_codes
from madminute.findings.errors import MadminuteError
from madminute.findings.finding import Finding, create_finding
from madminute.models.catalogue import Catalogue
from madminute.models.selection import WeaponSelector
from madminute.output.renderer import Renderer
from madminute.presentation.table_cells import list_table_cells
from madminute.presentation.table_columns import resolve_columns
from madminute.readers.regions import InvalidMarkerError, Region, RegionRequest
from madminute.renderers.jinja.template_variables import build_common_variables, to_weapon_dict

_EDIT_HINT = (
    "Move your own content outside the markers, and make corrections in the spreadsheet. "
    "To discard it, add --overwrite."
)


class SyncResult(NamedTuple):
    """A manuscript with its regions brought up to date."""

    data: bytes
    has_regions: bool
    stale_findings: list[Finding]
    errors: list[Finding]


class RegionRenderer:
    def __init__(self, catalogue: Catalogue, renderer: Renderer, *, overwrite: bool) -> None:
        self._edit_detector = None if overwrite else EditDetector(catalogue)
        self._selector = WeaponSelector(catalogue)
        self._custom_headers = catalogue.custom_headers
        self._common_variables = build_common_variables(catalogue)
        self._renderer, self._labels = renderer, catalogue.labels

    def render_template(self, template: str, **variables: object) -> str:
        return self._renderer.render_text(template, self._common_variables | variables)

    def render_region(self, template: str, request: RegionRequest, **variables: object) -> str:
        try:
            weapons = self._selector.select(request.types, request.sections, request.names).weapons
            columns = resolve_columns(request.columns, self._custom_headers) if request.columns else None
        except MadminuteError as error:
            raise InvalidMarkerError(error) from None
        weapon_dicts = [to_weapon_dict(weapon, self._labels) for weapon in weapons]
        headers, rows = [], []
        if columns is not None:
            headers = ["Name", *(column.header for column in columns)]
            keys = [column.field_key for column in columns]
            rows = [
                [weapon.name, *list_table_cells(weapon, keys, self._labels, wraps_rate=False)] for weapon in weapons
            ]
        return self.render_template(
            template, weapons=weapon_dicts, kinds=request.kinds, headers=headers, rows=rows, **variables
        )

    def find_losses(self, region: Region, content: RegionContent, generated: Sequence[Block]) -> list[Finding]:
        """Return an error if replacing `content` with `generated` would discard an author's work."""
        edits = self._edit_detector and self._edit_detector.describe_edits(content, region.request, generated)
        return (
            [create_finding(output_codes.REGION_IN_USE(subject=edits, hint=_EDIT_HINT), region.location)]
            if edits
            else []
        )


def create_stale_region_finding(region: Region) -> Finding:
    return create_finding(
        output_codes.STALE_OUTPUT(subject="This region", state="is out of date", command="sync"), region.location
    )
