"""The properties of a weapon that determine how it fires and reloads."""

from msgspec import Struct

from madminute_schemas.notation.stats import Capacity, Rate, ReloadTime
from madminute_schemas.weapon_types import EQUIVALENT_FEEDS, REVOLVER_FEEDS, WEAPON_TYPES


class Mechanics(Struct, frozen=True):
    """The inputs of the firing and reloading rules. Many weapons have equal mechanics, so this is a cache key."""

    type: str
    act: str | None
    fires_as: str | None
    feed: str | None
    loader: str | None
    clip: int | None
    crew: int | None
    burst: int | None
    slam_fire: bool
    cap: Capacity | None
    rof: Rate | None
    reload_time: ReloadTime | None = None
    recoilless: bool = False
    burst_only: bool = False
    # The loaders that the book's setting does not have.
    absent_loaders: tuple[str, ...] = ()

    @property
    def family(self) -> str:
        return WEAPON_TYPES[self.type].family

    @property
    def effective_feed(self) -> str | None:
        """The feed whose rule gives the reload time, or None if that time is entered or has no rule."""
        # The rule for muzzle-loading is for small arms.
        if self.feed is None or self.is_disposable or self.reload_time or (self.type, self.feed) == ("HVY", "muzzle"):
            return None
        return EQUIVALENT_FEEDS.get(self.feed, self.feed)

    @property
    def is_disposable(self) -> bool:
        return self.feed == "disposable"

    @property
    def can_reload(self) -> bool:
        return self.reload_time is not None or self.effective_feed is not None

    @property
    def can_be_fanned(self) -> bool:
        """Whether this is a single-action revolver. A muzzle-loaded handgun with CAP 3 or more counts as one."""
        percussion = self.feed == "muzzle" and self.cap is not None and self.cap.sizes[0] > 2
        return self.act == "SA" and self.fires_as == "handgun" and (self.feed in REVOLVER_FEEDS or percussion)
