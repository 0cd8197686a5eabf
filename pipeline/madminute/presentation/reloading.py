"""The groups for reloading, the Mad Minute, and the rules that change a weapon's stats."""

from collections.abc import Iterator

from madminute.config.labels import Labels
from madminute.models.records.mad_minute import DrillRecord
from madminute.models.records.reloading import ReloadRecord
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.stat_group import StatGroup, StatLine
from madminute.rules.drills import CAREFUL_DRILL_ID, STANDARD_DRILL_ID
from madminute.rules.mode_names import RAPID_MODES
from madminute_schemas.notation.text import DASH


def get_loading_condition(weapon: WeaponRecord, labels: Labels) -> str:
    """Return `rushed` if the reload time and Mad Minute of `weapon` assume rushed loading, or else an empty string."""
    return labels.format("loading.rushed") if weapon.feed == "muzzle" and weapon.reload_actions is None else ""


def build_reload_group(weapon: WeaponRecord, labels: Labels) -> StatGroup:
    """Return a line for each capacity."""
    title, condition = labels.format("reload"), get_loading_condition(weapon, labels)
    if not weapon.reload:
        return StatGroup("reloads", title)
    lines = []
    for reload in weapon.reload:
        cells = {
            "capacity": str(reload.capacity),
            "actions": str(reload.actions),
            "steps": ", ".join(f"{step.step} ({step.actions})" for step in reload.steps),
            "refill": _format_refill(reload, labels),
        }
        label = labels.format("reload.for_capacity", capacity=reload.capacity) if weapon.reload[1:] else title
        value = labels.format("actions", count=reload.actions)
        lines.append(StatLine(f"feed.reload.{reload.capacity}", label, value, condition, cells=cells))
    duration = labels.format("actions", count=_join_distinct([reload.actions for reload in weapon.reload]))
    summary = ", ".join(filter(None, [duration, condition, *_iter_reload_methods(weapon, labels)]))
    headers = {key: labels.format(f"reload.{key}") for key in ("capacity", "actions", "steps", "refill")}
    return StatGroup("reloads", title, lines, headers, summary=summary)


def build_reload_step_group(weapon: WeaponRecord, labels: Labels) -> StatGroup:
    """Return a line for each step of reloading the first capacity."""
    if not weapon.reload:
        return StatGroup("reload_steps")
    first = weapon.reload[0]
    varies = any(reload.actions != first.actions for reload in weapon.reload)
    title = labels.format("reload.for_capacity", capacity=first.capacity) if varies else labels.format("reload")
    lines = [StatLine(f"feed.step.{index}", step.step, str(step.actions)) for index, step in enumerate(first.steps)]
    return StatGroup("reload_steps", title, lines, {"value": labels.format("reload.actions")})


def build_drill_group(weapon: WeaponRecord, labels: Labels) -> StatGroup:
    """Return a line for every way to spend the Mad Minute, as the rules give it even if the figure is overridden."""
    minute = weapon.mad_minute
    if minute is None or not minute.drills:
        return StatGroup("drills")
    rushed = get_loading_condition(weapon, labels)
    headers = {key: labels.format(f"drill.{key}") for key in ("shots", "reload", "used", "changes")}
    lines = []
    for drill in minute.drills:
        cells = {
            "shots": "/".join(map(str, drill.shots)),
            "reload": "/".join(DASH if actions is None else str(actions) for actions in drill.reload_actions),
            "used": " / ".join(filter(None, drill.used)),
            "changes": _format_stat_changes(drill, labels),
        }
        # The labels of these two drills state how they load.
        condition = "" if drill.id in (STANDARD_DRILL_ID, CAREFUL_DRILL_ID) else rushed
        lines.append(StatLine(f"mad_minute.drill.{drill.id}", drill.label, cells["shots"], condition, cells=cells))
    if minute.best:
        cells = dict.fromkeys(headers, "") | {"shots": "/".join(map(str, minute.best.shots))}
        lines.append(
            StatLine("mad_minute.drill.best", labels.format("drill.best"), cells["shots"], rushed, cells=cells)
        )
    remarks = [labels.format("drill.overridden")] if minute.overridden else []
    return StatGroup("drills", labels.format("drill.title"), lines, headers, remarks)


def build_other_minute_group(weapon: WeaponRecord, labels: Labels) -> StatGroup:
    """Return the other drills' shots with the first capacity. Beside an overridden Mad Minute there are none."""
    minute = weapon.mad_minute
    if minute is None or minute.overridden:
        return StatGroup("other_minutes")
    rushed = get_loading_condition(weapon, labels)
    lines = []
    for drill in minute.drills:
        if drill.id != STANDARD_DRILL_ID:
            condition = "" if drill.id == CAREFUL_DRILL_ID else rushed
            lines.append(StatLine(f"mad_minute.{drill.id}", drill.label, str(drill.shots[0]), condition))
    title, header = labels.format("other_minutes"), labels.format("other_minutes.shots")
    # A label may end in a number, as `Starting with +1` does, so a colon separates it from the shots.
    summary = labels.join_items(labels.format("line", label=line.label, text=line.text) for line in lines)
    if minute.capacity:
        header = labels.format("with_capacity", text=header, capacity=minute.capacity)
        summary = labels.join_items([f"{labels.format('weapons.cap')} {minute.capacity}", summary])
    return StatGroup("other_minutes", title, lines, {"value": header}, summary=summary)


def iter_drill_rules(weapon: WeaponRecord, labels: Labels) -> Iterator[StatLine]:
    """Yield what rushed loading, careful loading, fanning and slam-firing each do to the weapon's stats."""
    for drill in weapon.mad_minute.drills if weapon.mad_minute else ():
        key = f"feed.rule.{drill.id}"
        if drill.changes and drill.id in (STANDARD_DRILL_ID, *RAPID_MODES):
            yield StatLine(key, drill.label, _format_stat_changes(drill, labels))
        elif drill.id == CAREFUL_DRILL_ID:
            duration = labels.format("actions", count=_join_distinct(list(filter(None, drill.reload_actions))))
            yield StatLine(key, drill.label, labels.format("loading.careful", duration=duration))


def _format_stat_changes(drill: DrillRecord, labels: Labels) -> str:
    changes, header = dict(drill.changes), labels.format("weapons.rel")
    # A REL code is the initial of an English word: `B` means Bad, but suggests Bonne in French.
    if header in changes and not labels.is_english:
        changes[header] = f"{labels.format(f'weapons.rel.{changes[header]}')} ({changes[header]})"
    return ", ".join(f"{header} {value}" for header, value in changes.items())


def _format_refill(reload: ReloadRecord, labels: Labels) -> str:
    refill = reload.refill_actions
    if refill is None:
        return ""
    duration = labels.format("actions", count=refill.loose)
    return labels.format(
        "refill.loose_or_clips" if refill.clips else "refill.loose", duration=duration, clips=refill.clips
    )


def _iter_reload_methods(weapon: WeaponRecord, labels: Labels) -> Iterator[str]:
    if weapon.reload_actions is not None:
        step = weapon.reload[0].steps[0].step if weapon.reload else ""
        if step != labels.format("reload"):
            yield labels.to_lower_case(step[:1]) + step[1:]
        return
    if weapon.feed:
        yield labels.to_lower_case(labels.format(f"weapons.feed.{weapon.feed}"))
    if weapon.loader:
        yield labels.format(f"weapons.loader.{weapon.loader}")


def _join_distinct(durations: list[int]) -> str:
    """Return one number if all `durations` are equal, or else all of them with slashes between."""
    return "/".join(map(str, durations if len(set(durations)) > 1 else durations[:1]))
