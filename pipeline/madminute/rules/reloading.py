"""The steps of a reload and their durations in Actions, for each feed and loader."""

from math import ceil
from typing import NamedTuple

from madminute.config.labels import Labels
from madminute.rules.mechanics import Mechanics
from madminute.rules.rule_numbers import RuleNumbers
from madminute.rules.rulebook import Rules

# The feeds whose cartridge holder is replaced as a unit.
DETACHABLE_FEEDS = ("box", "pan", "drum", "cell", "belt", "strip")


class Reload(NamedTuple):
    """One opening step, then `load_count` loading steps of up to `cartridges` each."""

    # The keys are rows of the labels table. `opening_key` is empty if the feed has no opening step.
    opening_key: str
    opening_actions: int
    loading_key: str
    loading_actions: int
    cartridges: int
    load_count: int = 1
    # The feed or loader of which each loading step uses one unit. None for loose cartridges.
    holder: str | None = None
    # The entered text that replaces the label `loading_key`.
    description: str = ""

    @property
    def actions(self) -> int:
        return self.opening_actions + self.load_count * self.loading_actions

    def scale_duration(self, factor: int) -> "Reload":
        return self._replace(
            opening_actions=self.opening_actions * factor, loading_actions=self.loading_actions * factor
        )

    def format_steps(self, labels: Labels) -> list[tuple[str, int]]:
        """Return the text and total Actions of each step."""
        description = labels.translate(self.description).removesuffix(".")
        text = description[:1].upper() + description[1:]
        text = text or labels.format(self.loading_key, count=self.cartridges)
        if self.load_count > 1:
            text = labels.format("reload_step.repeated", step=text, count=self.load_count)
        opening_steps = [(labels.format(self.opening_key), self.opening_actions)] if self.opening_actions else []
        return [*opening_steps, (text, self.load_count * self.loading_actions)]


class _LoadingStep(NamedTuple):
    # The label's key, after `reload_step.`.
    name: str
    actions: int
    cartridges: int
    holder: str | None = None


def compute_reload(rules: Rules, mechanics: Mechanics, capacity: int) -> Reload | None:
    """Return the reload from empty to `capacity`, or None if its time is unknown. Muzzle-loading is rushed."""
    if entered := mechanics.reload_time:
        description = entered.description or ""
        return Reload("", 0, "reload", entered.actions, capacity, description=description)
    if mechanics.effective_feed is None:
        return None
    step = (
        _create_loader_step(rules.numbers, mechanics.loader, capacity)
        if mechanics.loader
        else _create_feed_step(rules.numbers, mechanics, capacity)
    )
    return Reload(
        *_get_opening_step(rules.numbers, mechanics),
        loading_key=f"reload_step.{step.name}",
        loading_actions=step.actions,
        cartridges=step.cartridges,
        load_count=ceil(capacity / step.cartridges),
        holder=step.holder,
    )


def _get_opening_step(numbers: RuleNumbers, mechanics: Mechanics) -> tuple[str, int]:
    """Return the label key and Actions of the step that precedes loading."""
    if mechanics.effective_feed == "box":
        return f"reload_step.remove.{mechanics.feed}", numbers.remove_magazine
    if mechanics.effective_feed in ("break", "swing-out", "top-break", "sliding"):
        return f"reload_step.open.{mechanics.feed}", numbers.open_and_eject
    return "", 0


def _create_feed_step(numbers: RuleNumbers, mechanics: Mechanics, capacity: int) -> _LoadingStep:
    feed = mechanics.feed
    match mechanics.effective_feed:
        case "box":
            return _LoadingStep("insert", numbers.insert_magazine, capacity, feed)
        case "belt" if has_belt_crew(numbers, mechanics.crew):
            return _LoadingStep(f"change_with_crew.{feed}", numbers.belt_with_crew, capacity, feed)
        case "belt":
            return _LoadingStep(f"change.{feed}", numbers.belt, capacity, feed)
        case "clip" if feed == "en-bloc":
            return _LoadingStep("en-bloc", numbers.stripper_clip, capacity, "clip")
        case "clip":
            return _LoadingStep("clip", numbers.stripper_clip, mechanics.clip or capacity, "clip")
        case "gate":
            return _LoadingStep("gate", numbers.gate_eject + numbers.cartridge, 1)
        case "muzzle":
            return _LoadingStep("muzzle", numbers.muzzle, 1)
    return _LoadingStep("cartridge", numbers.cartridge, 1)


def _create_loader_step(numbers: RuleNumbers, loader: str, capacity: int) -> _LoadingStep:
    actions, cartridges = {
        "speed-loader": (numbers.speed_loader, capacity),
        "full-moon": (numbers.full_moon, capacity),
        "half-moon": (numbers.half_moon, ceil(capacity / 2)),
        "strip": (numbers.strip, numbers.strip_cartridges),
        "pair": (numbers.pair, 2),
    }[loader]
    # One Speed Strip supplies several loading steps, so strips are not counted.
    return _LoadingStep(loader, actions, cartridges, None if loader == "strip" else loader)


def has_belt_crew(numbers: RuleNumbers, crew: int | None) -> bool:
    """Return whether `crew` is large enough for the faster belt change. None means a crew of one."""
    return (crew or 1) >= numbers.belt_crew


def count_refill_actions(rules: Rules, capacity: int, clip_size: int | None = None) -> int:
    """Return the Actions to refill an empty box magazine from clips of `clip_size`, or else from loose cartridges."""
    return ceil(capacity / clip_size) * rules.numbers.stripper_clip if clip_size else capacity * rules.numbers.cartridge
