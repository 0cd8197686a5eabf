from support.factories import UZI, derive_weapon_json, export_weapons, make_book, make_weapon_row

PEACEMAKER = make_weapon_row(ACT="SA", CAP="6", Feed="gate")


def test_timeline_and_alternatives_use_the_first_capacity():
    minute = derive_weapon_json(UZI)["mad_minute"]
    standard, *others = minute["variants"]
    assert (minute["overridden"], minute["capacity"], minute["timeline"]) == (False, 20, standard["timelines"][0])
    assert [item["label"] for item in minute["alternatives"]] == ["Short bursts", "Semi-automatic", "Unfamiliar user"]
    assert [item["shots"] for item in minute["alternatives"]] == [item["shots"][0] for item in others]


def test_capacity_is_null_if_there_is_only_one():
    assert derive_weapon_json(make_weapon_row())["mad_minute"]["capacity"] is None


def test_overridden_mad_minute_has_no_timeline_or_alternatives():
    minute = derive_weapon_json(make_weapon_row(PEACEMAKER, Mad_Minute="30", Override="Mad Minute: a trick shooter"))[
        "mad_minute"
    ]
    assert (minute["shots"], minute["overridden"], minute["timeline"], minute["alternatives"]) == ([30], True, None, [])
    assert minute["variants"][0]["shots"] == [16]


def test_underivable_mad_minute_has_no_timeline():
    minute = derive_weapon_json(make_weapon_row(Feed="", Mad_Minute="30"))["mad_minute"]
    assert (minute["shots"], minute["overridden"], minute["timeline"], minute["best"]) == ([30], False, None, None)


def test_changed_stats_have_one_remark():
    musket = derive_weapon_json(make_weapon_row(Type="MZL", ACT="SS", CAP="1", Feed="", Fires_as="rifle"))["mad_minute"]
    assert [item["id"] for item in musket["variants"] if item["changes"]] == ["standard", "unfamiliar"]
    assert musket["remarks"] == ["Rushed loading: ACC 0, PEN 3, REL B."]


def test_weapons_with_equal_mechanics_have_separate_remarks():
    weapons = export_weapons(
        make_book(make_weapon_row(PEACEMAKER, REL="X"), make_weapon_row(PEACEMAKER, Name="Copy", REL="A"))
    )
    assert [weapon["mad_minute"]["remarks"] for weapon in weapons] == [["Fanning: REL G."], ["Fanning: REL B."]]


def test_only_an_automatic_has_rm_in_its_profile():
    pistol, uzi = export_weapons(make_book(make_weapon_row(), UZI))
    assert [(item["automatic"], item["profile"].count("•") + 1) for item in (pistol, uzi)] == [(False, 14), (True, 15)]
