"""Building a weapon's reload records."""

from madminute.config.labels import Labels
from madminute.models.records.reloading import Refill, ReloadRecord, ReloadStep
from madminute.rules.mechanics import Mechanics
from madminute.rules.reloading import compute_reload, count_refill_actions
from madminute.rules.rulebook import Rules


def build_reload_records(rules: Rules, mechanics: Mechanics, labels: Labels) -> list[ReloadRecord] | None:
    """Return a record for each capacity, or None if CAP or the reload time is unknown."""
    records = []
    for capacity in mechanics.cap.sizes if mechanics.cap else ():
        if reload := compute_reload(rules, mechanics, capacity):
            steps = [ReloadStep(*step) for step in reload.format_steps(labels)]
            records.append(ReloadRecord(capacity, reload.actions, steps, _build_refill(rules, mechanics, capacity)))
    return records or None


def _build_refill(rules: Rules, mechanics: Mechanics, capacity: int) -> Refill | None:
    if mechanics.effective_feed != "box" or mechanics.feed == "cell":
        return None
    from_clips = count_refill_actions(rules, capacity, mechanics.clip) if mechanics.clip else None
    return Refill(count_refill_actions(rules, capacity), from_clips)
