import pytest

from madminute.models.silhouettes import choose_silhouette
from madminute.renderers.jinja.template_files import BUILT_IN_DIRECTORY
from madminute_schemas.notation.silhouettes import SILHOUETTES
from madminute_schemas.weapons import WEAPONS
from support.direct_rules import derive_record, parse_row
from support.factories import BOW, KNIFE, LUGER, UZI, export_weapons, make_book, make_weapon_row

RIFLE = make_weapon_row(Type="RIF", CAL="7.62mm NATO", WT="4kg")
AUTOMATIC = make_weapon_row(RIFLE, ACT="AU", RM="-2", RPM="600", CAP="30")
GATLING = make_weapon_row(AUTOMATIC, Type="HVY", ACT="GA", Feed="belt")
SHOTGUN = make_weapon_row(RIFLE, Type="SHG", CAL="12ga", RNG="32m/yd")
MUZZLE_LOADER = make_weapon_row(Type="MZL", ACT="SS", CAP="1", Feed="", ROF="", Fires_as="handgun")
HEAVY = make_weapon_row(
    RIFLE | {"ROF": "1"},
    Type="HVY",
    ACT="SS",
    CAP="1",
    Feed="break",
    Fires_as="cannon",
    CAL="",
    PEN="9",
    DC="9",
    WT="9kg",
)
THROWN = make_weapon_row(BOW, Type="THR", RNG="12m/yd", ROF="1")
ENERGY = make_weapon_row(Type="EW", CAL="", PEN="4", DC="2", ROF="2", Fires_as="handgun")

CASES = [
    (LUGER, "pistol"),
    (make_weapon_row(ACT="DA", CAP="6", Feed="swing-out"), "revolver"),
    (make_weapon_row(ACT="SL", CAP="6", Feed="top-break"), "revolver"),
    (make_weapon_row(ACT="SA", CAP="6", Feed="gate", ROF="1"), "frontier-revolver"),
    (make_weapon_row(ACT="SA", CAP="2", Feed="break", WT="0.3kg", ROF="1"), "derringer"),
    (make_weapon_row(ACT="SS", CAP="1", Feed="break", WT="1.6kg"), "single-shot-pistol"),
    (MUZZLE_LOADER, "flintlock-pistol"),
    (make_weapon_row(MUZZLE_LOADER, ACT="SC", CAP="6"), "pepper-box"),
    (make_weapon_row(MUZZLE_LOADER, ACT="SA", CAP="6"), "frontier-revolver"),
    (make_weapon_row(MUZZLE_LOADER, Fires_as="rifle"), "musket"),
    (UZI, "submachine-gun"),
    (make_weapon_row(RIFLE, ACT="LA", Feed="tube", ROF="1"), "lever-rifle"),
    (make_weapon_row(RIFLE, ACT="BA", ROF="1"), "bolt-rifle"),
    (make_weapon_row(RIFLE, ACT="SS", CAP="1", Feed="break"), "single-shot-rifle"),
    (make_weapon_row(RIFLE, Feed="clip", Clip="8"), "clip-rifle"),
    (make_weapon_row(RIFLE, Feed="en-bloc"), "clip-rifle"),
    (make_weapon_row(RIFLE, Type="CAR"), "self-loading-rifle"),
    (make_weapon_row(AUTOMATIC, Type="CAR"), "carbine"),
    (AUTOMATIC, "assault-rifle"),
    (make_weapon_row(AUTOMATIC, CAP="20"), "battle-rifle"),
    (make_weapon_row(SHOTGUN, ACT="PA", Feed="tube", ROF="1"), "pump-shotgun"),
    (make_weapon_row(SHOTGUN, ACT="SS", CAP="2", Feed="break"), "double-shotgun"),
    (make_weapon_row(SHOTGUN, ACT="SS", CAP="1", Feed="break"), "single-shotgun"),
    (make_weapon_row(SHOTGUN, Feed="tube"), "self-loading-shotgun"),
    (SHOTGUN, "magazine-shotgun"),
    (make_weapon_row(AUTOMATIC, Type="HVY"), "light-machine-gun"),
    (make_weapon_row(AUTOMATIC, Type="HVY", Feed="belt"), "machine-gun"),
    (make_weapon_row(AUTOMATIC, Type="HVY", Feed="belt", WT="38kg"), "heavy-machine-gun"),
    (make_weapon_row(AUTOMATIC, Type="HVY", Feed="pan"), "pan-machine-gun"),
    (make_weapon_row(UZI, Feed="drum"), "drum-submachine-gun"),
    (make_weapon_row(GATLING, RPM="3000"), "gatling"),
    (make_weapon_row(GATLING, Name="Minigun, geared down"), "gatling"),
    (GATLING, "crank-gatling"),
    (make_weapon_row(GATLING, Type="RIF", Feed="box"), "crank-gatling"),
    (make_weapon_row(GATLING, Name="Gatling M1874", RPM="1200"), "crank-gatling"),
    (make_weapon_row(THROWN, Name="Smoke grenade"), "stun-grenade"),
    (make_weapon_row(THROWN, Name="M84 grenade", Lethal="no"), "stun-grenade"),
    (make_weapon_row(Silhouette="Frontier Revolver"), "frontier-revolver"),
    (make_weapon_row(HEAVY, Name="Javelin", Fires_as="missile"), "launcher"),
    (make_weapon_row(HEAVY, Name="M79 grenade launcher", WT="3kg"), "grenade-launcher"),
    (make_weapon_row(HEAVY, Name="Stokes mortar"), "mortar"),
    (make_weapon_row(HEAVY, Name="M2 flame-thrower"), "flamethrower"),
    (make_weapon_row(HEAVY, WT="1200kg"), "cannon"),
    (make_weapon_row(HEAVY, Name="Claymore mine"), "target"),
    (BOW, "bow"),
    (make_weapon_row(BOW, Name="Sling"), "target"),
    (make_weapon_row(BOW, Type="XBW", CAP="1"), "crossbow"),
    (make_weapon_row(THROWN, Name="Throwing knife"), "throwing-knife"),
    (make_weapon_row(THROWN, Name="Shuriken"), "throwing-star"),
    (make_weapon_row(THROWN, Name="Javelin"), "spear"),
    (make_weapon_row(THROWN, Name="Mk 2 grenade"), "grenade"),
    (make_weapon_row(THROWN, Name="Brick"), "target"),
    (ENERGY, "energy-pistol"),
    (make_weapon_row(ENERGY, Fires_as="rifle"), "energy-rifle"),
    (make_weapon_row(KNIFE, Name="Combat spike", WT="0.3kg"), "knife"),
    (make_weapon_row(KNIFE, Name="Espada", WT="1.2kg"), "sword"),
    (make_weapon_row(KNIFE, Name="Cutlass"), "sabre"),
    (make_weapon_row(KNIFE, Name="Battleaxe"), "axe"),
    (make_weapon_row(KNIFE, Name="Shillelagh", ACT="B"), "club"),
    (make_weapon_row(KNIFE, Name="Sledgehammer", ACT="B"), "hammer"),
    (make_weapon_row(KNIFE, Name="Morning star", ACT="B"), "mace"),
    (make_weapon_row(KNIFE, Name="Chainsaw"), "crossed-swords"),
    (make_weapon_row(KNIFE, Name="Brass knuckles", ACT="B"), "crossed-swords"),
]


@pytest.mark.parametrize(("row", "silhouette"), CASES, ids=[silhouette for _, silhouette in CASES])
def test_choose_silhouette(row, silhouette):
    assert choose_silhouette(parse_row(WEAPONS, row)) == silhouette


def test_record_holds_the_silhouette():
    assert derive_record(UZI)["silhouette"] == "submachine-gun"


def test_cases_cover_exactly_the_silhouette_files():
    file_stems = {path.stem for path in (BUILT_IN_DIRECTORY / "silhouettes").iterdir()}
    assert file_stems == {silhouette for _, silhouette in CASES} == set(SILHOUETTES)


@pytest.mark.parametrize(("rof", "silhouette"), [("10", "crank-gatling"), ("100", "gatling")])
def test_a_gatling_without_rpm_goes_by_its_rof(rof, silhouette):
    assert derive_record(make_weapon_row(GATLING, RPM="", ROF=rof))["silhouette"] == silhouette


def test_none_is_inherited_and_a_dash_restores_the_automatic_choice():
    book = make_book(
        make_weapon_row(Silhouette="None"),
        {"Name": "Inherited", "Based on": "Luger"},
        {"Name": "Cleared", "Based on": "Luger", "Silhouette": "-"},
    )
    assert [weapon["silhouette"] for weapon in export_weapons(book)] == [None, None, "pistol"]


def test_an_unknown_silhouette_is_an_error_at_its_cell():
    [finding] = make_book(make_weapon_row(Silhouette="revolvr")).findings
    assert (finding.cell, finding.code) == ("R2", "unreadable-value")
    assert finding.hint.startswith("Did you mean revolver?")
