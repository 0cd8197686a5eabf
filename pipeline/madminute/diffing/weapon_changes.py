"""Compares the views of two versions of one weapon, reporting each changed fact once."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import msgspec

from madminute.config.labels import Labels
from madminute.diffing.causes import CALIBRE_CAUSE, assign_causes, find_root_cause, get_source_key
from madminute.diffing.records import Change
from madminute.models.records.stats import RangeRecord, WeightRecord
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.columns import CUSTOM_KEY_PREFIX
from madminute.presentation.stat_group import StatGroup, StatLine
from madminute.presentation.weapon_view import WeaponView, build_weapon_view
from madminute_schemas.notation.text import DASH
from madminute_schemas.weapons import COLUMNS

# The groups whose lines are rows of the book's equipment tables. `table_changes` compares their cells.
EQUIPMENT_GROUP_KEYS = ("loads", "accessories")
_DERIVED_ORIGINS = ("table", "assumed")

_GroupPair = tuple[StatGroup, StatGroup]


def diff_weapon(old: WeaponRecord, new: WeaponRecord, labels: Labels) -> list[Change]:
    """Return the changes to the columns, and then those in each group of the view that are not restatements."""
    old_view, new_view = build_weapon_view(old, labels), build_weapon_view(new, labels)
    changes = list(_diff_columns(old, new, old_view, new_view))
    # The column key of each line that has been reported.
    reported_keys = {change.key for change in changes if change.printed}
    old_groups, new_groups = (
        {group.key: group for group in view.groups if group.key not in (view.origins.key, view.custom.key)}
        for view in (old_view, new_view)
    )
    group_pairs = [
        (old_groups.get(key, StatGroup(key)), new_groups.get(key, StatGroup(key)))
        for key in new_groups | old_groups
        if old_groups.get(key) != new_groups.get(key)
    ]
    for old_group, new_group in sorted(group_pairs, key=lambda pair: not _is_primary_group(pair, new_view)):
        # The Fitted column's text includes the accessories' lines.
        is_primary = _is_primary_group((old_group, new_group), new_view) and old_group.key != new_view.accessories.key
        line_pairs = [
            (old_line, new_line)
            for old_line, new_line in _match_lines(old_group, new_group)
            if old_line.text != new_line.text
            and new_line.key not in COLUMNS
            and (is_primary or new_line.column_key not in reported_keys)
        ]
        changes += _describe_line_changes(old_group, new_group, line_pairs, labels)
        reported_keys |= {new_line.column_key for _, new_line in line_pairs}
    if not reported_keys:
        # A cell or a remark that changes beside a value is a restatement of it. So is one in a later group.
        changes += next(filter(None, (list(_diff_details(*pair, labels)) for pair in group_pairs)), [])
    changes += _diff_origins(old, new, old_view, new_view, reported_keys)
    equipment_keys = dict(_iter_equipment_causes(old, new, labels))
    return [
        msgspec.structs.replace(change, key=f"{equipment_key}:{change.key}")
        if (equipment_key := equipment_keys.get(get_source_key(change)))
        else change
        for change in assign_causes([*changes, *_diff_inheritance(old, new)])
    ]


def _iter_equipment_causes(old: WeaponRecord, new: WeaponRecord, labels: Labels) -> Iterator[tuple[str, str]]:
    """Yield the group keys of a fitted weapon and of its equipment, if only edits to equipment changed the weapon."""
    old_attacks = {attack.id: attack for attack in old.secondary_attacks}
    for attack in new.secondary_attacks:
        if (old_attack := old_attacks.get(attack.id, attack)) != attack:
            changes = diff_weapon(old_attack, attack, labels)
            root_keys = [get_source_key(find_root_cause(change, changes)) for change in changes if change.printed]
            if root_keys and all(key in EQUIPMENT_GROUP_KEYS for key in root_keys):
                yield f"secondary_attack.{attack.id}", root_keys[0]


def _is_primary_group(pair: _GroupPair, view: WeaponView) -> bool:
    """Return whether a full entry prints the group. Any other group may restate a column or a primary group."""
    return any(group.summary or group.key == view.special_rules.key for group in pair)


def _diff_columns(old: WeaponRecord, new: WeaponRecord, old_view: WeaponView, new_view: WeaponView) -> Iterator[Change]:
    printed_keys = {
        line.column_key
        for view in (old_view, new_view)
        for lines in (view.particulars, *(group.lines for group in view.groups))
        for line in lines
    }
    origins = old.origins.to_dict() | new.origins.to_dict()
    for key in (*COLUMNS, *(CUSTOM_KEY_PREFIX + header for header in {**old.extra, **new.extra})):
        old_line, new_line = old_view.get_column(key), new_view.get_column(key)
        line = new_line or old_line
        if line is None or (key == "formerly" and old.name != new.name):
            continue
        # An edit to an accessory is reported in the accessory table.
        if key == "fitted" and old.printed.fitted == new.printed.fitted:
            continue
        # Each pair is a more detailed form, for values that are equal in the previous form.
        forms = [(old_line.short_text if old_line else DASH, new_line.short_text if new_line else DASH)]
        if old_line and new_line and key in COLUMNS:
            forms += [(old_line.text, new_line.text), (_format_full_value(old, key), _format_full_value(new, key))]
        if texts := next((form for form in forms if form[0] != form[1]), None):
            yield Change(
                line.label,
                *texts,
                derived=key in origins and origins[key].origin in _DERIVED_ORIGINS,
                cause=CALIBRE_CAUSE if _is_derived_from_same_calibre(key, old, new) else None,
                inherited_from=new.printed.based_on if key in new.inherited else None,
                key=key,
                printed=key in printed_keys,
            )


def _format_full_value(weapon: WeaponRecord, key: str) -> str:
    """Return a calibre's full name, or a measure in every unit. Return an empty string for any other column."""
    value = weapon.get_value(key)
    if isinstance(value, RangeRecord | WeightRecord):
        amounts = msgspec.structs.asdict(value)
        return "/".join(f"{amount}{unit}" for unit, amount in amounts.items() if amount is not None)
    return str(value) if key == "cal" else ""


def _is_derived_from_same_calibre(key: str, old: WeaponRecord, new: WeaponRecord) -> bool:
    if key not in ("pen", "dc") or old.cal is None or old.cal != new.cal:
        return False
    provenances = [weapon.origins.to_dict().get(key) for weapon in (old, new)]
    return all(provenance and provenance.origin in _DERIVED_ORIGINS for provenance in provenances)


def _match_lines(old: StatGroup, new: StatGroup) -> list[tuple[StatLine, StatLine]]:
    """Pair the lines by key. A line that one group lacks is paired with a line whose value is a dash."""
    if len(old.lines) == len(new.lines) == 1 and old.lines[0].label == new.lines[0].label:
        return [(old.lines[0], new.lines[0])]
    old_lines, new_lines = ({line.key: line for line in group.lines} for group in (old, new))
    return [
        (old_lines.get(key, StatLine(key, line.label, DASH)), new_lines.get(key, StatLine(key, line.label, DASH)))
        for key, line in (old_lines | new_lines).items()
    ]


def _describe_line_changes(
    old: StatGroup, new: StatGroup, line_pairs: Sequence[tuple[StatLine, StatLine]], labels: Labels
) -> list[Change]:
    """Return a change for each of `line_pairs` or, if there are several, one change of the group's summary."""
    group = new or old
    if len(line_pairs) > 1 and old.summary != new.summary and group.key not in EQUIPMENT_GROUP_KEYS:
        return [_create_change(group, None, old.summary, new.summary, labels)]
    return [_create_change(group, new_line, old_line.text, new_line.text, labels) for old_line, new_line in line_pairs]


def _diff_details(old: StatGroup, new: StatGroup, labels: Labels) -> Iterator[Change]:
    """Yield the changes to a group's labels and cells or, if there are none, to its remarks, title or summary."""
    if new.key in EQUIPMENT_GROUP_KEYS:
        return
    lines_by_edit: defaultdict[tuple[str, str, str], list[StatLine]] = defaultdict(list)
    for old_line, new_line in _match_lines(old, new):
        old_cells, new_cells = ({"label": line.label, **line.cells} for line in (old_line, new_line))
        for key in old_cells | new_cells:
            if old_cells.get(key) != new_cells.get(key):
                lines_by_edit[key, old_cells.get(key, ""), new_cells.get(key, "")].append(new_line)
    for (key, old_text, new_text), lines in lines_by_edit.items():
        # The same change in several lines is one change of the group.
        header = {**old.headers, **new.headers}.get(key, "")
        yield _create_change(new or old, None if lines[1:] else lines[0], old_text, new_text, labels, header)
    texts = [(" ".join(old.remarks), " ".join(new.remarks)), (old.title, new.title), (old.summary, new.summary)]
    if not lines_by_edit and (pair := next((pair for pair in texts if pair[0] != pair[1]), None)):
        yield _create_change(new or old, None, *pair, labels)


def _create_change(
    group: StatGroup, line: StatLine | None, old: str, new: str, labels: Labels, header: str = ""
) -> Change:
    """Return the derived change to `group`, to its `line`, or to that line's cell under `header`."""
    title_key = f"errata.group.{group.key}"
    title = labels.format(title_key) if title_key in labels else group.title
    label = line.label if line else ""
    field = ": ".join(filter(None, ["" if label.startswith(title) else title, label, header])) or title or group.key
    return Change(field, old or DASH, new or DASH, derived=True, key=f"{group.key}:{line.key if line else ''}")


def _diff_origins(
    old: WeaponRecord, new: WeaponRecord, old_view: WeaponView, new_view: WeaponView, reported_keys: Collection[str]
) -> Iterator[Change]:
    """Yield, for each unchanged stat, a change of its origin or of the derived value that its override replaces."""
    old_origins, new_origins = old.origins.to_dict(), new.origins.to_dict()
    for old_line, new_line in _match_lines(old_view.origins, new_view.origins):
        key = new_line.column_key
        if key in reported_keys or (old.override or {}).get(key) != (new.override or {}).get(key):
            continue
        field, old_text, new_text = f"Origin of {new_line.label}", old_line.value, new_line.value
        if all(key in origins and origins[key].origin == "overridden" for origins in (old_origins, new_origins)):
            # The last step of the derivation states the derived value.
            field = f"Override of {new_line.label}"
            old_text, new_text = ("".join(origins[key].working[-1:]) for origins in (old_origins, new_origins))
        if old_text != new_text:
            yield Change(field, old_text, new_text, derived=True, key=f"origins:{new_line.key}", printed=False)


def _diff_inheritance(old: WeaponRecord, new: WeaponRecord) -> Iterator[Change]:
    """Yield a change for each unchanged column that a variant starts or stops inheriting from the same base."""
    changed_keys = (set(old.inherited) ^ set(new.inherited)) - new.origins.to_dict().keys()
    for key, column in COLUMNS.items():
        if (
            key in changed_keys
            and old.based_on == new.based_on
            and old.printed.get_text(key) == new.printed.get_text(key)
        ):
            old_text, new_text = ("inherited" if key in weapon.inherited else "typed" for weapon in (old, new))
            yield Change(
                f"Origin of {column.header}", old_text, new_text, derived=True, key=f"origins:{key}", printed=False
            )
