"""The errata's sentences about house rules and absent loaders."""

from collections.abc import Iterator

from madminute.config.labels import Labels
from madminute.diffing.records import BookVersion, Difference
from madminute.presentation.house_rule_scope import RuleCell
from madminute.presentation.house_rules import HouseRule, format_rule_subject, parse_house_rules
from madminute_schemas.notation.text import DASH
from madminute_schemas.rule_tables import ABSENT_LOADERS, CALIBRES, MODIFIERS


def diff_house_rules(old: BookVersion, new: BookVersion) -> Iterator[tuple[RuleCell, str | None, str | None]]:
    """Yield each changed cell with its old and new value. None is a missing row.

    A cell that affects no weapon is included, because the rules reference prints it.
    """
    old_rules, new_rules = (parse_house_rules(version.house_rules, version.rule_set) for version in (old, new))
    for cell, rule in (old_rules | new_rules).items():
        core_rule = HouseRule(rule.core_value, rule.core_value)
        old_value, new_value = (rules.get(cell, core_rule).value for rules in (old_rules, new_rules))
        if cell in old_rules and cell in new_rules and None in (old_value, new_value):
            # An export without `house_rule_values` does not record the values of an added row.
            continue
        if cell in old_rules and old_value is None:
            old_value = DASH
        if old_value != new_value:
            yield cell, old_value, new_value


def describe_rule_changes(difference: Difference, old: BookVersion, new: BookVersion, labels: Labels) -> Iterator[str]:
    for cell, old_value, new_value in diff_house_rules(old, new):
        subject = format_rule_subject(cell, (new if new_value else old).rule_set, labels)
        if subject and cell.kind is not CALIBRES:
            key = "removed" if new_value is None else "added" if old_value is None else "changed"
            yield labels.format(f"errata.house_rule.{key}", subject=subject, old=old_value, new=new_value)
    if modifiers := difference.rule_tables.get(MODIFIERS.name):
        for row in modifiers.changed:
            for change in row.changes:
                if (key := f"errata.modifiers.{change.key}") in labels:
                    old_text, new_text = map(labels.translate, (change.old, change.new))
                    yield labels.format(key, name=row.name, old=old_text, new=new_text)
    if loaders := difference.rule_tables.get(ABSENT_LOADERS.name):
        for key, rows in (("added", loaders.added), ("removed", loaders.removed)):
            for loader in rows:
                name = labels.format(f"weapons.loader.{loader.name}")
                yield labels.format(f"errata.absent_loader.{key}", name=name)
