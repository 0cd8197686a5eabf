from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from madminute.rules.best_minute import search_best_minute
from madminute.rules.fire_modes import FireMode
from madminute.rules.mad_minute import simulate_actions
from support.direct_rules import derive_record
from support.factories import BOW, UZI, make_weapon_row

PEACEMAKER = make_weapon_row(ACT="SA", CAL=".45LC", CAP="6", Feed="gate")
REVOLVER = make_weapon_row(ACT="DA", CAL=".38 Special", CAP="6", Feed="swing-out")
DOUBLE = make_weapon_row(Type="SHG", ACT="SS", CAL="12ga", CAP="2", Feed="break")
PUMP = make_weapon_row(DOUBLE, ACT="PA", CAP="6", Feed="tube", Features="slam-fire")
MUSKET = make_weapon_row(Type="MZL", ACT="SS", CAP="1", Feed="", Fires_as="rifle")
AK = make_weapon_row(UZI, Type="RIF", CAL="7.62mmS", CAP="30", RM="-3")
BELT = make_weapon_row(AK, Type="HVY", CAP="100", Feed="belt")


@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        (PEACEMAKER, {"standard": 16, "fanning": 18, "best": 17, "unfamiliar": 12}),
        (PUMP, {"standard": 22, "slam-fire": 30}),
        (make_weapon_row(PUMP, CAP="5"), {"standard": 20, "best": 22}),
        (REVOLVER, {"standard": 24, "strip": 36, "speed-loader": 42, "best": 28}),
        (make_weapon_row(REVOLVER, Loader="full-moon"), {"standard": 42, "loose": 24}),
        (DOUBLE, {"standard": 20, "pair": 28, "best": 21}),
        (MUSKET, {"standard": 4, "careful": 2}),
        (BELT, {"standard": 300, "crewed": 340}),
        (make_weapon_row(BELT, Crew="2"), {"standard": 340, "alone": 300}),
        (AK, {"standard": 210, "semi-automatic": 72, "short-burst": 180, "best": 216}),
        # Two bursts of three in each Action empty 30 in five Actions.
        (make_weapon_row(AK, Burst="3"), {"controlled-burst": 180}),
        # The automatic ROF of 10 stops the second Action at four shots.
        (make_weapon_row(AK, Burst="3", RPM="300", CAP="200"), {"controlled-burst": 200, "short-burst": 120}),
        (make_weapon_row(DOUBLE, ACT="SL", CAP="8+1", Feed="tube"), {"standard": 32, "plus-one": 31}),
        (BOW, {"standard": 10, "best": 10}),
        (make_weapon_row(BOW, Type="XBW"), {"standard": 5}),
        # ROF 1/4 leaves time to change the magazine while waiting.
        (make_weapon_row(Type="RIF", CAL=".50 BMG", CAP="5"), {"standard": 10}),
    ],
)
def test_drill_shot_counts(weapon, expected):
    minute = derive_record(weapon)["mad_minute"]
    shots = {variant["id"]: variant["shots"][0] for variant in minute["variants"]} | {
        "best": minute["best"]["shots"][0]
    }
    assert {name: shots[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("weapon", "actions"),
    [
        (make_weapon_row(), 2),
        (BELT, 4),
        (make_weapon_row(BELT, Crew="2"), 2),
        (make_weapon_row(CAP="10", Feed="clip", Clip="5"), 4),
        (make_weapon_row(CAP="11", Feed="clip", Clip="5"), 6),
        (PUMP, 6),
        (DOUBLE, 3),
        (make_weapon_row(DOUBLE, CAP="1"), 2),
        (make_weapon_row(DOUBLE, Loader="pair"), 2),
        (REVOLVER, 7),
        (make_weapon_row(REVOLVER, Feed="top-break", Loader="speed-loader"), 3),
        (make_weapon_row(REVOLVER, Loader="half-moon"), 3),
        (make_weapon_row(REVOLVER, Loader="strip"), 4),
        (make_weapon_row(REVOLVER, CAP="5", Loader="strip"), 4),
        (make_weapon_row(REVOLVER, Feed="sliding"), 7),
        (PEACEMAKER, 12),
        (make_weapon_row(PEACEMAKER, CAP="7"), 14),
        (MUSKET, 12),
        (make_weapon_row(MUSKET, ACT="SA", CAP="6"), 72),
    ],
)
def test_reload_actions(weapon, actions):
    assert derive_record(weapon)["reload"][0]["actions"] == actions


def test_a_magazine_refills_at_an_action_a_cartridge_or_two_a_clip():
    assert derive_record(make_weapon_row(AK, Clip="10"))["reload"][0]["refill_actions"] == {
        "loose": 30,
        "clips": 6,
    }


def test_magazines_and_clips_are_counted_only_if_fired_from():
    assert derive_record(AK)["mad_minute"]["variants"][0]["used"] == ["7 magazines"]
    lee_enfield = make_weapon_row(Type="RIF", ACT="BA", CAP="10", Feed="clip", Clip="5")
    assert derive_record(lee_enfield)["mad_minute"]["variants"][0]["used"] == ["4 clips"]


def test_rushing_and_fanning_change_the_stats():
    def get_changes_by_drill(weapon):
        return {variant["id"]: variant["changes"] for variant in derive_record(weapon)["mad_minute"]["variants"]}

    assert get_changes_by_drill(MUSKET)["standard"] == {"ACC": "0", "PEN": "3", "REL": "B"}
    assert get_changes_by_drill(MUSKET)["careful"] == {}
    assert get_changes_by_drill(PEACEMAKER)["fanning"] == get_changes_by_drill(PUMP)["slam-fire"] == {"REL": "B"}
    assert "fanning" not in get_changes_by_drill(make_weapon_row(PEACEMAKER, CAP="2", Feed="break"))


@given(st.integers(1, 120), st.integers(1, 30), st.integers(1, 4))
def test_single_shots_agree_with_counting_whole_cycles(capacity, reload, rate):
    cycles, remaining = divmod(40, -(-capacity // rate) + reload)
    assert simulate_actions(40, 2, FireMode(rate), capacity, capacity, reload).shots == cycles * capacity + min(
        capacity, remaining * rate
    )


@given(st.integers(1, 300), st.integers(1, 30), st.integers(5, 60))
def test_long_bursts_agree_with_counting_whole_rounds(capacity, reload, rate):
    cycles, remaining = divmod(20, -(-capacity // rate) + -(-reload // 2))
    minute = simulate_actions(40, 2, FireMode(rate, takes_full_round=True), capacity, capacity, reload)
    assert minute.shots == cycles * capacity + min(capacity, remaining * rate)
    assert minute.shots == sum(event for event in minute.timeline if isinstance(event, int))


@given(st.integers(1, 12), st.integers(1, 12), st.integers(2, 8))
def test_slow_fire_agrees_with_listing_the_shots(capacity, reload, interval):
    times = [0]
    while times[-1] < 40:
        times.append(times[-1] + (interval if len(times) % capacity else max(interval, 1 + reload)))
    assert simulate_actions(40, 2, FireMode(1, interval), capacity, capacity, reload).shots == len(times) - 1


@settings(max_examples=60)
@given(
    st.integers(1, 14),
    st.integers(1, 3),
    st.integers(1, 3),
    st.sampled_from([0, 5, 10]),
    st.integers(0, 4),
    st.integers(0, 2),
    st.integers(1, 3),
    st.integers(1, 14),
)
def test_search_agrees_with_brute_force(
    capacity, rate, interval, auto, burst, opening_actions, loading_actions, cartridges
):
    single = FireMode(rate if interval == 1 else 1, interval)
    bursts = [FireMode(auto, takes_full_round=True), FireMode(auto // 3, max_shots_per_round=auto)] if auto else []
    fire_modes = (
        single,
        *bursts,
        *([FireMode(single.shots * burst, interval, max_shots_per_round=auto)] if auto and burst else []),
    )

    @cache
    def count_max_shots(action_index, loaded, ready, round_shots):
        if action_index >= 20:
            return 0

        def count_shots_after(actions, remaining, next_ready=ready, fired=0):
            return count_max_shots(
                action_index + actions,
                remaining,
                max(next_ready, action_index + actions),
                fired if actions == 1 and action_index % 2 == 0 else 0,
            )

        options = [count_shots_after(1, loaded)]
        options += [
            count_shots_after(opening_actions + n * loading_actions, min(capacity, loaded + n * cartridges))
            for n in range(1, capacity + 1)
        ]
        for fire_mode in fire_modes if action_index >= ready else ():
            for shots in range(
                1, min(fire_mode.shots, loaded, (fire_mode.max_shots_per_round or 99) - round_shots) + 1
            ):
                if not (fire_mode.takes_full_round and action_index % 2):
                    options.append(
                        shots
                        + count_shots_after(
                            1 + fire_mode.takes_full_round, loaded - shots, action_index + fire_mode.interval, shots
                        )
                    )
        return max(options)

    best = search_best_minute(20, 2, fire_modes, capacity, ((opening_actions, loading_actions, cartridges),))
    assert (
        best.shots
        == count_max_shots(0, capacity, 0, 0)
        == sum(event for event in best.timeline if isinstance(event, int))
    )
    assert len(best.timeline) == 20
