"""Selects the cards to reprint: those whose faces have changed, and any additional copies.

Both versions are rendered to Typst with the current templates and settings. That compares exactly the parts of each
view that the cards print, in a custom design too.
"""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from madminute.diffing.changes import has_image_changed
from madminute.diffing.matching import WeaponPair, match_weapons
from madminute.diffing.normalization import fill_missing_fields, index_raw_weapons, match_units
from madminute.diffing.records import BookVersion
from madminute.models.catalogue import Catalogue
from madminute.models.house_rules import HOUSE_RULE_TABLES
from madminute.models.reprint import KEY_CARD_ID, TITLE_CARD_ID, Reprint, create_reprint
from madminute.models.rule_tables import build_printed_rules, translate_printed_rules
from madminute.output.renderer import Renderer
from madminute.rules.rulebook import build_rules

_OPENING_CARD_IDS = (TITLE_CARD_ID, KEY_CARD_ID)


def select_changed_cards(catalogue: Catalogue, old: BookVersion, new: BookVersion, renderer: Renderer) -> Reprint:
    """`catalogue` is that of `new`, or a subset of it. The reprint of a subset has no title or key card."""
    deck = catalogue.filter_weapons(lambda weapon: weapon.copies != 0)
    # Without the old rules' values, a card is known to be unchanged only if the house rule sentences are.
    has_unknown_rules = old.rule_set is None and list(old.house_rules) != list(new.house_rules)
    printed_pairs = [
        pair
        for pair in match_weapons(old.weapons, deck.full_catalogue.weapons).pairs
        if pair.new.id in deck.records and pair.old.copies != 0 and not has_image_changed(old, new, pair)
    ]
    old_deck = _build_old_deck(deck, old, printed_pairs)
    changed_ids = set(deck.records) if has_unknown_rules else _find_changed_weapon_cards(old_deck, deck, renderer)
    valid_copies = {pair.new.id: pair.old.copies or 1 for pair in printed_pairs if pair.new.id not in changed_ids}
    missing_copies = {weapon.id: (weapon.copies or 1) - valid_copies.get(weapon.id, 0) for weapon in deck.weapons}
    copies = {weapon_id: count for weapon_id, count in missing_copies.items() if count > 0}
    if catalogue is catalogue.full_catalogue and deck.records:
        # The renderer returns no faces for a deck without a weapon.
        opening = create_reprint(deck, dict.fromkeys([*_OPENING_CARD_IDS, deck.weapons[0].id], 1))
        old_faces = renderer.render_card_sources(replace(opening, rules=old_deck.rules, rule_set=old_deck.rule_set))
        for card_id, faces in renderer.render_card_sources(opening).items():
            # The sentences omit the values of added modifiers, which the key card may print.
            is_uncertain = has_unknown_rules or (old.rule_set is None and card_id == KEY_CARD_ID)
            if card_id in _OPENING_CARD_IDS and (is_uncertain or faces != old_faces.get(card_id)):
                copies[card_id] = 1
    return create_reprint(deck, copies)


def _build_old_deck(deck: Catalogue, old: BookVersion, pairs: Sequence[WeaponPair]) -> Catalogue:
    """Return `deck` with the rules of `old`, and with the old record of each of `pairs` under its new id."""
    raw_weapons, records = index_raw_weapons(old), {}
    for old_weapon, new_weapon in pairs:
        record = fill_missing_fields(old_weapon, new_weapon, raw_weapons.get(old_weapon.id), only_if_unchanged=True)
        record = match_units(WeaponPair(record, new_weapon))
        records[new_weapon.id] = msgspec.structs.replace(record, id=new_weapon.id, copies=new_weapon.copies)
    rule_set = old.rule_set or deck.rule_set
    if old.raw_export:
        # An export's rule set lacks the calibres and the equipment.
        other_rows = {
            kind: rows for kind, rows in deck.rule_set.custom_rows.items() if kind.name not in HOUSE_RULE_TABLES
        }
        rule_set = build_rules(tuple({**other_rows, **rule_set.custom_rows}.items()))
    rules = translate_printed_rules(build_printed_rules(rule_set), deck.labels)
    rules = msgspec.structs.replace(rules, house_rules=old.house_rules)
    return replace(deck, records=records, rule_set=rule_set, rules=rules, parent_catalogue=deck.full_catalogue)


def _find_changed_weapon_cards(old_deck: Catalogue, new_deck: Catalogue, renderer: Renderer) -> set[str]:
    """Return the ids of the weapons of `old_deck` whose faces differ in `new_deck`."""
    encode = msgspec.json.encode
    has_same_rules = encode(old_deck.rules) == encode(new_deck.rules)
    candidate_ids = [
        weapon_id
        for weapon_id, record in old_deck.records.items()
        if not has_same_rules or encode(record) != encode(new_deck.records[weapon_id])
    ]
    old_faces = renderer.render_card_sources(old_deck.create_subset(candidate_ids))
    new_faces = renderer.render_card_sources(new_deck.create_subset(candidate_ids))
    return {weapon_id for weapon_id in candidate_ids if old_faces[weapon_id] != new_faces[weapon_id]}
