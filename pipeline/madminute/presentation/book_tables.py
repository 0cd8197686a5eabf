"""The tables that follow the weapons: ammunition, accessories, calibres and the key to a profile."""

from collections.abc import Sequence

from msgspec.structs import replace

from madminute.config.labels import Labels
from madminute.models.catalogue import Catalogue
from madminute.presentation.equipment import build_accessory_group, build_load_group
from madminute.presentation.stat_group import StatGroup, StatLine


def build_book_tables(catalogue: Catalogue, labels: Labels) -> dict[str, StatGroup]:
    """Return each table by its key, in printing order. A table's `remarks` are printed with it."""
    loads = build_load_group(catalogue.ammunition, labels)
    accessories = build_accessory_group(catalogue.accessories, labels)
    tables = [
        replace(
            loads,
            key="ammunition",
            title=labels.format("table.ammunition"),
            remarks=[labels.format("table.ammunition.remark")],
        ),
        replace(accessories, title=labels.format("table.accessories")),
        _build_calibre_table(catalogue, labels),
        _build_key_table(catalogue, labels),
    ]
    return {table.key: table for table in tables}


def format_house_rules(house_rules: Sequence[str], labels: Labels) -> str:
    """Return the sentence that lists `house_rules`, or an empty string if there are none."""
    return labels.format("house_rules.sentence", rules=labels.join_items(house_rules)) if house_rules else ""


def _build_calibre_table(catalogue: Catalogue, labels: Labels) -> StatGroup:
    headers = {
        key: labels.format(f"table.calibres.{key}")
        for key in ("name", "abbreviation", "pen", "dc", "compatible", "source")
    }
    lines = [
        StatLine(
            f"cal.{calibre.name}",
            calibre.name,
            labels.format("load.damage", pen=calibre.pen, dc=calibre.dc),
            cells={key: labels.translate(getattr(calibre, key)) for key in headers},
        )
        for calibre in catalogue.calibres
    ]
    assumed = [labels.translate(calibre.name) for calibre in catalogue.calibres if calibre.assumed == "yes"]
    remarks = [labels.format("table.calibres.assumed", calibres=", ".join(assumed))] if assumed else []
    return StatGroup("calibres", labels.format("table.calibres"), lines, headers, remarks)


def _build_key_table(catalogue: Catalogue, labels: Labels) -> StatGroup:
    lines = [
        StatLine(entry.key, entry.header, entry.explained, cells={"stat": entry.header, "meaning": entry.explained})
        for entry in catalogue.profile_key
    ]
    headers = {key: labels.format(f"table.key.{key}") for key in ("stat", "meaning")}
    return StatGroup("key", labels.format("table.key"), lines, headers)
