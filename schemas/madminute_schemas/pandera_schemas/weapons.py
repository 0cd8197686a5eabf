"""The schema of a weapon table. Each row check returns a mask of the failing rows."""

from collections.abc import Collection
from functools import partial

import numpy as np
import pandas as pd
import pandera.pandas as pa

from madminute_schemas.notation.text import normalize_equipment_name
from madminute_schemas.notation.vocabularies import SIGHTS
from madminute_schemas.pandera_schemas.schema_builder import (
    Mask,
    TableView,
    build_schema,
    build_schema_columns,
    define_row_check,
)
from madminute_schemas.weapon_types import AUTOMATIC_ACTIONS, LAUNCHERS, MELEE_ACTIONS, WEAPON_TYPES
from madminute_schemas.weapons import COLUMNS, WEAPONS


def weapon_schema(
    calibres: Collection[str] | None = None, accessories: Collection[str] | None = None
) -> pa.DataFrameSchema:
    """Return the schema for the columns of `Book.to_dataframe()`. Only `name` and `type` are required.

    If given, `calibres` are the full names that `cal` may hold, and `accessories` are the names that `fitted` may hold
    besides the rulebook's sights: those of accessories, and of weapons that are secondary attacks.
    """
    columns = build_schema_columns(WEAPONS, required=WEAPONS.required, calibres=calibres)
    # The order matters: only a cell's first failure is reported, and it suppresses the checks that depend on the cell.
    row_checks = [
        find_duplicate_names,
        find_missing_required_values,
        find_missing_actions,
        find_missing_calibres,
        find_invalid_actions,
        find_forbidden_values,
        find_automatic_stats_on_non_automatics,
        find_selective_rof_on_non_automatics,
        find_heavy_and_light_conflicts,
        find_slam_fire_without_pump,
        find_auto_only_on_non_automatics,
        find_invalid_burst_only_weapons,
        find_burst_only_weapons_without_burst,
        find_automatic_rof_on_burst_only_weapons,
        find_rm_on_recoilless_weapons,
        find_bursts_without_single_shots,
        find_automatics_without_rate,
        find_invalid_muzzle_loader_feeds,
        find_reload_actions_on_disposable_weapons,
        find_incompatible_loaders,
        find_missing_clip_sizes,
        find_clips_with_incompatible_feed,
        find_mad_minute_count_mismatches,
    ]
    if accessories is not None:
        row_checks.append(find_unknown_accessories)
    return build_schema(WEAPONS, columns, row_checks, partial(WeaponTableView, accessories=accessories or ()))


class WeaponTableView(TableView):
    def __init__(self, frame: pd.DataFrame, accessories: Collection[str] = ()) -> None:
        super().__init__(WEAPONS, frame)
        self.accessories = accessories

    def is_automatic(self) -> Mask:
        return self.is_one_of("act", *AUTOMATIC_ACTIONS)

    def is_fully_specified_heavy_weapon(self) -> Mask:
        """Return a mask of the heavy weapons with entered PEN, DC and ROF, which need no ACT or CAL."""
        return self.is_one_of("type", "HVY") & self.is_filled("pen") & self.is_filled("dc") & self.is_filled("rof")

    def has_feature(self, feature: str) -> Mask:
        return self.to_floats("features", convert=lambda features: feature in features) > 0


def _list_types_requiring(key: str) -> list[str]:
    return [code for code, kind in WEAPON_TYPES.items() if key in kind.required_keys]


def _list_types_forbidding(key: str) -> list[str]:
    return [code for code, kind in WEAPON_TYPES.items() if key in kind.forbidden_keys]


_REQUIRED_KEYS = [key for key in COLUMNS if _list_types_requiring(key) and key not in ("act", "cal")]
_FORBIDDEN_KEYS = [key for key in COLUMNS if _list_types_forbidding(key)]


@define_row_check("no two weapons have the same Name", target_keys=["name"])
def find_duplicate_names(weapons: WeaponTableView, key: str) -> Mask:
    return weapons.is_filled(key) & weapons[key].str.casefold().duplicated().to_numpy()


@define_row_check("{} is given for each type that needs it", target_keys=_REQUIRED_KEYS, dependency_keys=("type",))
def find_missing_required_values(weapons: WeaponTableView, key: str) -> Mask:
    return weapons.is_blank(key) & weapons.is_one_of("type", *_list_types_requiring(key))


@define_row_check(
    "ACT is given for each type that needs it, unless a heavy weapon types its figures",
    target_keys=["act"],
    dependency_keys=("type",),
)
def find_missing_actions(weapons: WeaponTableView, key: str) -> Mask:
    return find_missing_required_values.find_failures(weapons, key) & ~weapons.is_fully_specified_heavy_weapon()


@define_row_check(
    "a firearm has a CAL, unless it is a launcher or types its figures",
    target_keys=["cal"],
    dependency_keys=("type", "fires_as"),
)
def find_missing_calibres(weapons: WeaponTableView, key: str) -> Mask:
    return find_missing_actions.find_failures(weapons, key) & ~weapons.is_one_of("fires_as", *LAUNCHERS)


@define_row_check("ACT suits the type", target_keys=["act"], dependency_keys=("type",))
def find_invalid_actions(weapons: WeaponTableView, key: str) -> Mask:
    hand_powered = [code for code, kind in WEAPON_TYPES.items() if kind.family in ("bow", "thrown")]
    is_invalid_for_melee = weapons.is_one_of("type", "MEL") ^ weapons.is_one_of(key, *MELEE_ACTIONS)
    is_invalid_for_hand_powered = weapons.is_one_of("type", *hand_powered) & weapons.is_automatic()
    return weapons.is_filled(key) & (is_invalid_for_melee | is_invalid_for_hand_powered)


@define_row_check("{} is blank for each type that has none", target_keys=_FORBIDDEN_KEYS, dependency_keys=("type",))
def find_forbidden_values(weapons: WeaponTableView, key: str) -> Mask:
    return weapons.is_filled(key) & weapons.is_one_of("type", *_list_types_forbidding(key))


@define_row_check("only automatics have {}", target_keys=["rm", "rpm", "burst"], dependency_keys=("type", "act"))
def find_automatic_stats_on_non_automatics(weapons: WeaponTableView, key: str) -> Mask:
    return weapons.is_filled(key) & ~weapons.is_automatic()


@define_row_check("only automatics have a second figure in ROF", target_keys=["rof"], dependency_keys=("type", "act"))
def find_selective_rof_on_non_automatics(weapons: WeaponTableView, _key: str) -> Mask:
    # On any other weapon, 1/10 is a fraction.
    has_two_rates: Mask = weapons.has_part("rof.auto") & (weapons.to_floats("rof.single") != 1)
    return has_two_rates & ~weapons.is_automatic()


@define_row_check("nothing is both heavy and light", target_keys=["features"])
def find_heavy_and_light_conflicts(weapons: WeaponTableView, _key: str) -> Mask:
    return weapons.has_feature("heavy") & weapons.has_feature("light")


@define_row_check("only a pump action can slam-fire", target_keys=["features"], dependency_keys=("act",))
def find_slam_fire_without_pump(weapons: WeaponTableView, _key: str) -> Mask:
    return weapons.has_feature("slam-fire") & ~weapons.is_one_of("act", "PA")


@define_row_check("only automatics are auto-only", target_keys=["features"], dependency_keys=("act",))
def find_auto_only_on_non_automatics(weapons: WeaponTableView, _key: str) -> Mask:
    return weapons.has_feature("auto-only") & ~weapons.is_automatic()


@define_row_check(
    "a burst-only weapon has ACT AU and is not auto-only", target_keys=["features"], dependency_keys=("act",)
)
def find_invalid_burst_only_weapons(weapons: WeaponTableView, _key: str) -> Mask:
    return weapons.has_feature("burst-only") & (~weapons.is_one_of("act", "AU") | weapons.has_feature("auto-only"))


@define_row_check("a burst-only weapon has a Burst", target_keys=["burst"], dependency_keys=("act", "features"))
def find_burst_only_weapons_without_burst(weapons: WeaponTableView, key: str) -> Mask:
    return weapons.has_feature("burst-only") & weapons.is_blank(key)


@define_row_check("a burst-only weapon has no automatic ROF", target_keys=["rof"], dependency_keys=("features",))
def find_automatic_rof_on_burst_only_weapons(weapons: WeaponTableView, _key: str) -> Mask:
    return weapons.has_feature("burst-only") & weapons.has_part("rof.auto")


@define_row_check("a recoilless weapon has no RM", target_keys=["rm"], dependency_keys=("features",))
def find_rm_on_recoilless_weapons(weapons: WeaponTableView, key: str) -> Mask:
    return weapons.is_filled(key) & weapons.has_feature("recoilless")


@define_row_check(
    "Controlled Bursts need a single-shot ROF", target_keys=["burst"], dependency_keys=("act", "features")
)
def find_bursts_without_single_shots(weapons: WeaponTableView, key: str) -> Mask:
    return weapons.is_filled(key) & (weapons.has_feature("auto-only") | weapons.is_one_of("act", "GA"))


@define_row_check(
    "an automatic has RPM or a typed ROF", target_keys=["rof"], dependency_keys=("type", "act", "rpm", "features")
)
def find_automatics_without_rate(weapons: WeaponTableView, key: str) -> Mask:
    needs_rate = weapons.is_automatic() & ~weapons.has_feature("burst-only")
    return needs_rate & weapons.is_blank(key) & weapons.is_blank("rpm")


@define_row_check("a muzzle-loader is loaded from the muzzle", target_keys=["feed"], dependency_keys=("type",))
def find_invalid_muzzle_loader_feeds(weapons: WeaponTableView, key: str) -> Mask:
    return weapons.is_one_of("type", "MZL") & weapons.is_filled(key) & ~weapons.is_one_of(key, "muzzle")


@define_row_check(
    "a disposable weapon has no Reload Actions", target_keys=["reload_actions"], dependency_keys=("feed",)
)
def find_reload_actions_on_disposable_weapons(weapons: WeaponTableView, key: str) -> Mask:
    return weapons.is_filled(key) & weapons.is_one_of("feed", "disposable")


@define_row_check("Loader suits the Feed", target_keys=["loader"], dependency_keys=("feed",))
def find_incompatible_loaders(weapons: WeaponTableView, key: str) -> Mask:
    feed_is_known = weapons.is_filled("feed") | weapons.is_one_of("type", "MZL")
    is_pair = weapons.is_one_of(key, "pair")
    suits_break = is_pair & weapons.is_one_of("feed", "break")
    suits_revolver = ~is_pair & weapons.is_one_of("feed", "swing-out", "top-break")
    return weapons.is_filled(key) & feed_is_known & ~(suits_break | suits_revolver)


@define_row_check(
    "Feed clip has the size of one Clip", target_keys=["clip"], dependency_keys=("feed", "reload_actions")
)
def find_missing_clip_sizes(weapons: WeaponTableView, key: str) -> Mask:
    return weapons.is_one_of("feed", "clip") & weapons.is_blank(key) & weapons.is_blank("reload_actions")


@define_row_check(
    "only a Feed that takes stripper clips has a Clip", target_keys=["clip"], dependency_keys=("feed", "cap")
)
def find_clips_with_incompatible_feed(weapons: WeaponTableView, key: str) -> Mask:
    is_full_capacity = weapons.is_one_of("feed", "en-bloc") & (
        weapons.to_floats(key) == weapons.to_floats("cap.sizes", convert=max)
    )
    takes_clips: Mask = weapons.is_one_of("feed", "clip", "box", "pan", "drum") | is_full_capacity
    return weapons.is_filled(key) & weapons.is_filled("feed") & ~takes_clips


@define_row_check("Mad Minute has one figure for each capacity", target_keys=["mad_minute"], dependency_keys=("cap",))
def find_mad_minute_count_mismatches(weapons: WeaponTableView, key: str) -> Mask:
    capacities = np.nan_to_num(weapons.to_floats("cap.sizes", convert=len), nan=1)
    has_other_count: Mask = weapons.to_floats("mad_minute.shots", convert=len) != capacities
    return weapons.is_filled(key) & has_other_count


@define_row_check("Fitted has only known names", target_keys=["fitted"])
def find_unknown_accessories(weapons: WeaponTableView, key: str) -> Mask:
    known = {*map(normalize_equipment_name, weapons.accessories), *SIGHTS.codes_by_spelling}
    return weapons.to_floats(key, convert=lambda names: not known.issuperset(map(normalize_equipment_name, names))) > 0
