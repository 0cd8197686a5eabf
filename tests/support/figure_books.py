"""A book with a load, a variant, several drills and custom columns, for the tests of figures in prose."""

import tempfile
from functools import cache
from pathlib import Path

import madminute
from support.factories import (
    KNIFE,
    SPECIAL_CHARACTERS,
    UZI,
    get_checked_book,
    make_grid,
    make_weapon_row,
    write_spreadsheet,
    write_text_file,
)

MAKER = f"{SPECIAL_CHARACTERS} %%a%% ==b=="
WEAPON_ROWS = [
    make_weapon_row(Formerly="Parabellum", Maker=MAKER, Secret="cursed", Fitted="Telescopic sight"),
    {"Name": "Trench Luger", "Based on": "Luger", "CAP": "32"},
    UZI,
    KNIFE,
    make_weapon_row(Name="Dragoon: No. 2", ACT="SA", CAL=".44 Magnum", CAP="6", Feed="muzzle"),
    make_weapon_row(Name="Peacemaker", ACT="SA", CAL=".45 ACP", CAP="6", Feed="gate"),
]


def write_figure_project(weapon_rows, settings="", directory=Path()):
    write_spreadsheet(directory / "raw/weapons.csv", make_grid(*weapon_rows))
    write_text_file(directory / "raw/loads.csv", "Ammunition,Calibre,PEN,DC\nAP,9mmP,6,1\n")
    write_text_file(directory / "madminute.toml", settings)
    return directory


@cache
def load_figure_book():
    with tempfile.TemporaryDirectory() as directory:
        book = madminute.load(write_figure_project(WEAPON_ROWS, 'private_columns = ["Secret"]', Path(directory)))
        assert book.ok, book.findings
        return book


@cache
def load_figure_catalogue():
    return get_checked_book(load_figure_book()).build_catalogue()
