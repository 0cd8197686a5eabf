"""Computes the `Difference` between two versions of a book."""

import msgspec

from madminute.config.labels import Labels, load_labels
from madminute.diffing.live_figure_changes import mark_live_figure_changes
from madminute.diffing.matching import WeaponPair, find_likely_renames, match_weapons
from madminute.diffing.normalization import fill_missing_fields, index_raw_weapons, match_units
from madminute.diffing.records import BookVersion, Change, Changed, Difference, Listed
from madminute.diffing.summary import summarize_changes
from madminute.diffing.table_changes import diff_accessories, diff_ammunition, diff_rule_tables
from madminute.diffing.weapon_changes import diff_weapon
from madminute.models.records.weapon import WeaponRecord
from madminute.readers.tables.comments import strip_comments
from madminute.rules.rulebook import build_rules

_WITHHELD_VALUE = "(not shown)"


def compute_difference(old: BookVersion, new: BookVersion, labels: Labels | None = None) -> Difference:
    labels = labels or load_labels(new.settings.units if new.settings else "both")
    match_result = match_weapons(old.weapons, new.weapons)
    old_raw_weapons, new_raw_weapons = index_raw_weapons(old), index_raw_weapons(new)
    published_headers = {header for weapon in new.weapons for header in weapon.extra}
    changed = []
    for pair in match_result.pairs:
        changes = []
        if pair.old != pair.new:
            old_weapon = fill_missing_fields(pair.old, pair.new, old_raw_weapons.get(pair.old.id))
            new_weapon = fill_missing_fields(pair.new, pair.old, new_raw_weapons.get(pair.new.id))
            old_weapon = _redact_private_content(match_units(WeaponPair(old_weapon, new_weapon)), published_headers)
            changes = list(mark_live_figure_changes(diff_weapon(old_weapon, new_weapon, labels), pair, old, new))
        if pair.new.image and pair.new.image == pair.old.image and has_image_changed(old, new, pair):
            description = "a new image of the same name"
            changes.append(Change("Image", pair.new.image, description, derived=False, key="image", printed=False))
        if changes:
            changed.append(Changed(pair.new.name, changes))
    difference = Difference(
        added=[Listed(weapon.name, weapon.profile) for weapon in match_result.added],
        removed=[Listed(weapon.name, weapon.profile) for weapon in match_result.removed],
        changed=changed,
        house_rules_added=[rule for rule in new.house_rules if rule not in old.house_rules],
        house_rules_removed=[rule for rule in old.house_rules if rule not in new.house_rules],
        ammunition=diff_ammunition(old.ammunition, new.ammunition, labels),
        accessories=diff_accessories(old.accessories, new.accessories, labels),
        likely_renames=find_likely_renames(match_result),
        rule_tables=diff_rule_tables(old, new, labels),
    )
    numbers = (new.rule_set or build_rules(())).numbers
    return msgspec.structs.replace(difference, summary=summarize_changes(difference, match_result.pairs, numbers))


def has_image_changed(old: BookVersion, new: BookVersion, pair: WeaponPair) -> bool:
    """Compare the images' digests or, if either version lacks one, their file names."""
    old_digest, new_digest = old.image_digests.get(pair.old.name), new.image_digests.get(pair.new.name)
    return old_digest != new_digest if old_digest and new_digest else pair.old.image != pair.new.image


def _redact_private_content(weapon: WeaponRecord, published_headers: set[str]) -> WeaponRecord:
    """Mask each custom column that is not in `published_headers`, and strip the comments that 0.2.0 exported.

    An export does not record whether a missing column was withheld or deleted, so both are masked.
    """
    extra = {
        header: _WITHHELD_VALUE if value and header not in published_headers else value
        for header, value in weapon.extra.items()
    }
    description, _ = strip_comments(weapon.printed.description)
    printed = msgspec.structs.replace(weapon.printed, description=description)
    return msgspec.structs.replace(weapon, extra=extra, description=description or None, printed=printed)
