"""Arranges a `Difference` for readers: only the printed changes, each grouped under its root cause."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from msgspec.structs import replace

from madminute.config.labels import Labels
from madminute.config.settings import Settings
from madminute.diffing.causes import CALIBRE_CAUSE, find_root_cause, get_source_key
from madminute.diffing.errata_rules import describe_rule_changes, diff_house_rules
from madminute.diffing.records import BookVersion, Change, Difference
from madminute.diffing.weapon_changes import EQUIPMENT_GROUP_KEYS
from madminute.models.chapters import ChapterFile
from madminute.models.records.base import Record
from madminute.models.records.weapon import WeaponRecord
from madminute.models.used_equipment import include_secondary_attacks
from madminute.models.weapons import PROFILE_SEPARATOR
from madminute.prose.book_prose import BookProse
from madminute_schemas.notation.text import DASH, normalize_key
from madminute_schemas.rule_tables import CALIBRES
from madminute_schemas.weapons import COLUMNS, PROFILE_KEYS, WEAPONS

# A sentence omits an old value that is longer than this, which would obscure the new one.
_MAX_OLD_VALUE_LENGTH = 16


class Stat(Record, frozen=True):
    text: str
    is_changed: bool


class Row(Record, frozen=True):
    field: str
    old: str
    new: str
    # The sentences for the changes that this one causes, if any.
    result: str
    # `result` with its introduction, for a layout that has no column for it.
    result_sentence: str


class Correction(Record, frozen=True):
    """The printed changes to one weapon."""

    name: str
    profile: Sequence[Stat]
    rows: Sequence[Row]
    # Sentences for the prose columns, which are too long for a row.
    rewordings: Sequence[str]
    # Such as `page 12, card 7`, in the old version. Empty if neither number is known.
    location: str


class Errata(Record, frozen=True):
    # Sentences about the rules and calibres.
    general: Sequence[str]
    corrections: Sequence[Correction]
    # Sentences about loads and accessories.
    equipment: Sequence[str]
    # The name and location of each removed weapon.
    withdrawn: Sequence[str]
    # Whether any location is printed.
    has_locations: bool


def build_errata(
    difference: Difference,
    old: BookVersion,
    new: BookVersion,
    locations: Mapping[str, str],
    settings: Settings,
    labels: Labels,
) -> Errata:
    """`locations` is by weapon name. The columns that `settings` print count as printed."""

    def format_names(names: Iterable[str]) -> list[str]:
        return [
            labels.format("errata.located", name=name, location=locations[name]) if name in locations else name
            for name in names
        ]

    weapons_by_name = {weapon.name: weapon for weapon in new.weapons}
    requested_headers = set(
        map(_normalize_header, (*settings.sheets_columns, *settings.cards_details, *settings.book_details))
    )
    prose = _load_book_prose(difference, new, labels)
    corrections = []
    # A house rule makes the same changes to many weapons, and to none of their columns.
    names_by_result: defaultdict[str, list[str]] = defaultdict(list)
    for changed in difference.changed:
        changes = [
            _expand_codes(change, labels) for change in _filter_printed_changes(changed.changes, requested_headers)
        ]
        has_direct_cause = any(
            change.key in COLUMNS and change.field == other.cause for change in changed.changes for other in changes
        )
        if has_direct_cause or any(not change.derived or change.key in COLUMNS for change in changes):
            location = locations.get(changed.name, "")
            corrections.append(_build_correction(weapons_by_name[changed.name], changes, location, prose, labels))
        elif changes:
            names_by_result[_describe_changes(changes, labels)].append(changed.name)
    general = [
        *describe_rule_changes(difference, old, new, labels),
        *_describe_calibre_changes(difference, old, new, labels),
        *(
            labels.format("errata.applies_to", text=result, names=labels.join_items(format_names(names)))
            for result, names in names_by_result.items()
        ),
    ]
    removed_names = [weapon.name for weapon in difference.removed]
    listed_names = chain(removed_names, (correction.name for correction in corrections), *names_by_result.values())
    return Errata(
        general,
        corrections,
        equipment=list(_describe_equipment_changes(difference, labels)),
        withdrawn=format_names(removed_names),
        has_locations=any(name in locations for name in listed_names),
    )


def _load_book_prose(difference: Difference, version: BookVersion, labels: Labels) -> BookProse:
    """Load the chapters only if a Description changed, since it may link to them. An export has no chapters."""
    files: Sequence[ChapterFile] = ()
    has_description = any(change.key == "description" for changed in difference.changed for change in changed.changes)
    if has_description and version.open_book:
        with version.open_book() as book:
            files = book.build_catalogue().manuscript.files
    return BookProse(files, {weapon.id: weapon for weapon in version.weapons}, labels)


def _normalize_header(header: str) -> str:
    column = WEAPONS.columns_by_spelling.get(normalize_key(header))
    return normalize_key(column.header if column else header)


def _filter_printed_changes(changes: Sequence[Change], requested_headers: Collection[str]) -> list[Change]:
    """Omit the unprinted `changes`, and those that an edit to a load or an accessory caused, which is listed once."""
    return [
        change
        for change in changes
        if (change.printed or normalize_key(change.field) in requested_headers)
        and get_source_key(find_root_cause(change, changes)) not in EQUIPMENT_GROUP_KEYS
    ]


def _expand_codes(change: Change, labels: Labels) -> Change:
    """Replace a code with the word that an entry prints, as `J` with `Jacket`."""

    def expand_code(text: str) -> str:
        key = f"weapons.{change.key}.{text}"
        return labels.format(key) if key in labels else text

    return replace(change, old=expand_code(change.old), new=expand_code(change.new))


def _build_correction(
    weapon: WeaponRecord, changes: Sequence[Change], location: str, prose: BookProse, labels: Labels
) -> Correction:
    results_by_cause: defaultdict[Change, list[Change]] = defaultdict(list)
    for change in changes:
        results_by_cause[find_root_cause(change, changes)].append(change)
    rows, rewordings = [], []
    for cause, results in results_by_cause.items():
        if f"errata.{cause.key}.changed" in labels:
            rewordings.append(_describe_prose_change(cause, weapon, prose, labels))
        else:
            result = _describe_changes([change for change in results if change is not cause], labels)
            rows.append(Row(cause.field, cause.old, cause.new, result, labels.format("errata.result", text=result)))
    changed_keys = {change.key for change in changes}
    has_rm = weapon.profile.count(PROFILE_SEPARATOR) + 1 >= len(PROFILE_KEYS)
    profile = [Stat(weapon.printed.get_text(key), key in changed_keys) for key in PROFILE_KEYS if key != "rm" or has_rm]
    return Correction(weapon.name, profile, rows, rewordings, location)


def _describe_changes(changes: Sequence[Change], labels: Labels) -> str:
    sentences = []
    for change in changes:
        is_old_omitted = change.old == DASH or len(change.old) > _MAX_OLD_VALUE_LENGTH
        key = "errata.removed" if change.new == DASH else "errata.set" if is_old_omitted else "errata.changed"
        sentences.append(labels.format(key, subject=change.field, old=change.old, new=change.new.removesuffix(".")))
    return " ".join(sentences)


def _describe_prose_change(change: Change, weapon: WeaponRecord, prose: BookProse, labels: Labels) -> str:
    if change.new == DASH:
        return labels.format(f"errata.{change.key}.removed")
    text = prose.format_plain_description(weapon.id) if change.key == "description" else change.new
    return labels.format(f"errata.{change.key}.changed", text=" ".join(text.split()))


def _describe_calibre_changes(
    difference: Difference, old: BookVersion, new: BookVersion, labels: Labels
) -> Iterator[str]:
    """Yield a sentence for each used calibre. An export may lack the table, so the weapons' changes count too."""
    calibres_by_weapon = {weapon.name: weapon.cal for weapon in new.weapons}
    changes_by_calibre: defaultdict[str | None, dict[str, Change]] = defaultdict(dict)
    for changed in difference.changed:
        calibre_changes = {change.key: change for change in changed.changes if change.cause == CALIBRE_CAUSE}
        changes_by_calibre[calibres_by_weapon[changed.name]] |= calibre_changes
    for (kind, name, key), old_value, new_value in diff_house_rules(old, new):
        if kind is CALIBRES:
            changes_by_calibre[name][key] = Change(key, old_value or DASH, new_value or DASH, derived=False, key=key)
    table = difference.rule_tables.get(CALIBRES.name)
    for row in table.changed if table else ():
        changes_by_calibre[row.name] |= {change.key: change for change in row.changes}
    for calibre in dict.fromkeys(weapon.cal for weapon in include_secondary_attacks(new.weapons)):
        changes = [
            replace(change, field=_format_calibre_header(key, labels))
            for key, change in changes_by_calibre[calibre].items()
            if change.printed
        ]
        if changes:
            yield labels.format("line", label=calibre, text=_describe_changes(changes, labels))


def _format_calibre_header(key: str, labels: Labels) -> str:
    """The errata have their own label for each column that the book's calibre table lacks."""
    return labels.format(f"errata.calibres.{key}" if f"errata.calibres.{key}" in labels else f"table.calibres.{key}")


def _describe_equipment_changes(difference: Difference, labels: Labels) -> Iterator[str]:
    for name, table in (("ammunition", difference.ammunition), ("accessories", difference.accessories)):
        yield from (
            labels.format("line", label=row.name, text=_describe_changes(row.changes, labels)) for row in table.changed
        )
        yield from (labels.format(f"errata.{name}.added", name=row.name, stats=row.profile) for row in table.added)
        yield from (labels.format(f"errata.{name}.removed", name=row.name) for row in table.removed)
