"""The groups for loads, shot sizes and accessories: a weapon's, or the whole book's."""

from collections.abc import Iterable, Sequence

from madminute.config.labels import Labels
from madminute.models.equipment import format_load_remark
from madminute.models.records.equipment import AccessoryRecord, LoadRecord
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.stat_group import StatGroup, StatLine, summarize_lines
from madminute_schemas.column import TableKind
from madminute_schemas.equipment import ACCESSORIES, AMMUNITION
from madminute_schemas.notation.text import DASH


def build_load_group(loads: Sequence[LoadRecord], labels: Labels) -> StatGroup:
    """Return a line for each load, with a cell for each column of the ammunition table. Its notes are a remark."""
    lines, remarks, summaries = [], [], []
    for load in loads:
        name = load.printed.name
        value = (
            labels.format("load.no_damage")
            if load.dc == 0
            else labels.format("load.damage", pen=load.printed.pen, dc=load.printed.dc)
        )
        condition = "" if load.lethal is None else labels.format("dc.lethal" if load.lethal else "dc.non_lethal")
        key = f"cal.load.{name}.{load.printed.calibres}"
        lines.append(StatLine(key, name, value, condition, cells=_build_cells(AMMUNITION, load)))
        if remark := format_load_remark(load, labels):
            remarks.append(labels.format("line", label=name, text=remark))
        summaries.append(f"{name} ({'. '.join(filter(None, [value, remark]))})")
    headers = _build_headers(AMMUNITION, labels)
    return StatGroup("loads", labels.format("loads"), lines, headers, remarks, labels.join_items(summaries))


def build_accessory_group(accessories: Sequence[AccessoryRecord], labels: Labels) -> StatGroup:
    """Return a line for each accessory, with a cell for each column of the accessory table."""
    lines = [
        StatLine(
            f"fitted.{accessory.name}",
            accessory.name,
            ", ".join(_iter_effects(accessory, labels)) or DASH,
            accessory.when or "",
            cells=_build_cells(ACCESSORIES, accessory),
        )
        for accessory in accessories
    ]
    summary = labels.join_items(format_accessory(accessory, labels) for accessory in accessories)
    headers = _build_headers(ACCESSORIES, labels)
    return StatGroup("accessories", labels.format("weapons.fitted"), lines, headers, summary=summary)


def build_shot_size_group(weapon: WeaponRecord, labels: Labels) -> StatGroup:
    sizes = weapon.shot_pen or {}
    lines = [StatLine(f"pen.{size}", size, str(pen)) for size, pen in sizes.items()]
    summary = summarize_lines(lines, labels)
    return StatGroup(
        "shot_sizes", labels.format("shot_sizes"), lines, {"value": labels.format("weapons.pen")}, (), summary
    )


def format_accessory(accessory: AccessoryRecord, labels: Labels) -> str:
    """Return its name, bonus and condition, such as `Bipod (+1 to hit, prone)`."""
    details = ", ".join(filter(None, [*_iter_effects(accessory, labels), accessory.when]))
    return f"{accessory.name} ({details})" if details else accessory.name


def _iter_effects(accessory: AccessoryRecord, labels: Labels) -> Iterable[str]:
    if accessory.sight:
        sight = labels.format(f"accessories.sight.{accessory.sight}")
        if sight.casefold() != accessory.name.casefold():
            yield sight
    if accessory.acc:
        yield labels.format("accessory.bonus", bonus=accessory.printed.acc)


def _build_headers(kind: TableKind, labels: Labels) -> dict[str, str]:
    return {key: labels.format(f"{kind.name}.{key}") for key in kind.columns}


def _build_cells(kind: TableKind, item: LoadRecord | AccessoryRecord) -> dict[str, str]:
    return {key: getattr(item.printed, key) or DASH for key in kind.columns}
