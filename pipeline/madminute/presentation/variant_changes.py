"""The words for what a variant lacks that its base has."""

from collections.abc import Mapping

from madminute.config.labels import Labels
from madminute.presentation.weapon_view import WeaponView

# The columns that a weapon loses with its automatic fire.
_AUTOMATIC_FIRE_KEYS = ("rm", "rpm")
_BURST_ONLY_KEY = "features.burst-only"
# Other lines state these removals: the accessories and fitted weapons, the new ROF or ACT, and the new Feed.
_IMPLIED_KEYS = ("fitted", _BURST_ONLY_KEY, "feed.disposable")


def describe_removed_stats(
    variant: WeaponView, base: WeaponView, removed_labels: Mapping[str, str], labels: Labels
) -> str:
    """Return sentences such as `It has no automatic fire.`, or an empty string if nothing is removed.

    `removed_labels` has the label of each column or rule that only `base` has, by its key.
    """
    sentence_keys = {line.key: "book.variant.without_rule" for line in base.special_rules.lines}
    sentence_keys |= {group.key: "book.variant.without_weapon" for group in base.secondary_attacks}
    names, sentences = {}, []
    for key, label in removed_labels.items():
        if key in _IMPLIED_KEYS:
            continue
        if f"book.variant.removed.{key}" in labels:
            names[key] = labels.format(f"book.variant.removed.{key}")
        elif key in sentence_keys:
            sentences.append(labels.format(sentence_keys[key], name=label))
        else:
            names[key] = label
    if any(line.key == _BURST_ONLY_KEY for line in variant.special_rules.lines):
        # The special rule states that `variant` has no automatic fire.
        names.pop("rpm", None)
    elif _has_automatic_fire(base) and not _has_automatic_fire(variant):
        names |= dict.fromkeys(_AUTOMATIC_FIRE_KEYS, labels.format("book.variant.removed.automatic_fire"))
    if names:
        *first_names, last_name = dict.fromkeys(names.values())
        sentences.insert(
            0,
            labels.format("book.variant.without_several", first=", ".join(first_names), last=last_name)
            if first_names
            else labels.format("book.variant.without", name=last_name),
        )
    return " ".join(sentences)


def _has_automatic_fire(view: WeaponView) -> bool:
    return any(line.key == "rof.auto" for line in view.headline.lines)
