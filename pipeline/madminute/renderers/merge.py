"""The `merge` output: data-merge files for InDesign and Affinity Publisher, with their images.

The images are in the same directory, since only a bare file name is the same path on Windows and macOS.
"""

import codecs
import csv
import io
from collections.abc import Iterator, Mapping, Sequence

from madminute.config.labels import Labels
from madminute.models.catalogue import Catalogue
from madminute.models.identifiers import generate_file_stems
from madminute.models.records.equipment import AccessoryRecord, LoadRecord
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.columns import CUSTOM_KEY_PREFIX
from madminute.presentation.weapon_view import build_weapon_view
from madminute.prose.blocks import Image, iter_leaf_blocks
from madminute.prose.book_prose import BookProse
from madminute.prose.markup_checks import create_unprinted_problem
from madminute.renderers.jinja.escaping import is_formula_like
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import FieldProblem, RenderResult
from madminute.renderers.weapon_images import load_data_merge_images
from madminute_schemas.column import TableKind
from madminute_schemas.equipment import ACCESSORIES, AMMUNITION
from madminute_schemas.weapons import COLUMNS, PROFILE_KEYS

Row = dict[str, str]

_IMAGE_FIELD = "Picture"
# These are for the editor, or are given in another form.
_OMITTED_KEYS = ("image", "override", "formerly")
_ZERO_WIDTH_SPACE = "\u200b"
_SUFFIXES = {"image/png": ".png", "image/jpeg": ".jpg", "image/svg+xml": ".svg"}


def render_merge(context: RenderContext) -> Iterator[RenderResult]:
    catalogue = context.catalogue
    stems = generate_file_stems({weapon.id: weapon.name for weapon in catalogue.full_catalogue.weapons})
    images, problems = load_data_merge_images(context)
    image_names = {weapon_id: stems[weapon_id] + _SUFFIXES[image.media_type] for weapon_id, image in images.items()}
    yield RenderResult({f"merge/{image_names[weapon_id]}": image.data for weapon_id, image in images.items()}, problems)

    custom_fields = _map_custom_field_names(catalogue.full_catalogue)
    prose = BookProse.from_catalogue(catalogue)
    yield RenderResult(problems=list(_report_omitted_images(catalogue.weapons, prose)))
    tables = {
        "weapons": [
            _build_weapon_row(weapon, catalogue.labels, prose, custom_fields, image_names.get(weapon.id, ""))
            for weapon in catalogue.weapons
        ],
        "ammunition": _build_equipment_rows(AMMUNITION, catalogue.ammunition),
        "accessories": _build_equipment_rows(ACCESSORIES, catalogue.accessories),
    }
    for name, rows in tables.items():
        if rows:
            yield RenderResult({f"merge/{name}-indesign.txt": _encode_for_indesign(rows)})
            yield RenderResult({f"merge/{name}-affinity.csv": _encode_for_affinity(rows)})


def _report_omitted_images(weapons: Sequence[WeaponRecord], prose: BookProse) -> Iterator[FieldProblem]:
    why, advice = "a merge field cannot hold a Description's picture", "Place it by hand, or use the Image column."
    for weapon in weapons:
        if "![" in (weapon.description or ""):
            for block in iter_leaf_blocks(prose.parse_description(weapon.id)[0]):
                if isinstance(block, Image):
                    yield FieldProblem(create_unprinted_problem(block.alt, why, advice), weapon.id, "description")


def _map_custom_field_names(catalogue: Catalogue) -> dict[str, str]:
    """Return a unique field name for each custom header. InDesign reads a leading `@` or `#` as a field type."""
    used_fields = {
        "Profile",
        "Type in words",
        "Ammunition",
        _IMAGE_FIELD,
        *(column.header for column in COLUMNS.values()),
    }
    fields = {}
    for header in catalogue.custom_headers:
        field = header.lstrip("@#=+- ") or "Column"
        while field in used_fields:
            field += " (own)"
        used_fields.add(field)
        fields[header] = field
    return fields


def _build_weapon_row(
    weapon: WeaponRecord, labels: Labels, prose: BookProse, custom_fields: Mapping[str, str], image_name: str
) -> Row:
    """Return every field, even a blank one, so that a layout's bindings survive changes to the book."""
    view = build_weapon_view(weapon, labels)

    def format_field(key: str) -> str:
        """A blank stat of the profile is a dash, and any other blank column is empty."""
        return view.format_cell(key) if key in (*PROFILE_KEYS, "mad_minute") or view.get_column(key) else ""

    row = {column.header: format_field(key) for key, column in COLUMNS.items() if key not in _OMITTED_KEYS}
    row |= {
        "Section": weapon.section_title,
        "Description": prose.format_plain_description(weapon.id),
        "Profile": view.profile,
        "Type in words": next(line.value for line in view.identity.lines if line.key == "type"),
        "Ammunition": view.loads.summary,
        # A custom column with this header replaces the field, so that an existing layout keeps its binding.
        "Special rules": " ".join(view.special_rules.remarks),
    }
    row |= {field: format_field(CUSTOM_KEY_PREFIX + header) for header, field in custom_fields.items()}
    return row | {_IMAGE_FIELD: image_name}


def _build_equipment_rows(kind: TableKind, items: Sequence[LoadRecord | AccessoryRecord]) -> list[Row]:
    return [{column.header: getattr(item.printed, key) for key, column in kind.columns.items()} for item in items]


def _encode_for_indesign(rows: Sequence[Row]) -> bytes:
    """Encode `rows` as UTF-16, since InDesign reads UTF-8 in the system's legacy encoding."""
    headers = [f"@{header}" if header == _IMAGE_FIELD else header for header in rows[0]]
    return codecs.BOM_UTF16_LE + _format_delimited(headers, rows, "\t").encode("utf-16-le")


def _encode_for_affinity(rows: Sequence[Row]) -> bytes:
    return _format_delimited(list(rows[0]), rows, ",").encode("utf-8-sig")


def _format_delimited(headers: Sequence[str], rows: Sequence[Row], delimiter: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(headers)
    writer.writerows([_sanitize_field(cell) for cell in row.values()] for row in rows)
    return text.getvalue()


def _sanitize_field(text: str) -> str:
    """Put `text` on one line, as InDesign requires, and escape a formula with an invisible character."""
    text = " ".join(text.split())
    return _ZERO_WIDTH_SPACE + text if is_formula_like(text) else text
