"""Projects that draw on libraries."""

import json

import madminute
from support.factories import make_grid, write_spreadsheet, write_text_file


def write_project(directory, *weapons, libraries=(), settings="", **tables):
    """Write a project with `weapons`. Each of `tables` is the text of a CSV file, by stem."""
    write_text_file(f"{directory}/madminute.toml", f"libraries = {json.dumps(list(libraries))}\n{settings}")
    if weapons:
        write_spreadsheet(f"{directory}/raw/weapons.csv", make_grid(*weapons))
    for stem, text in tables.items():
        write_text_file(f"{directory}/raw/{stem}.csv", text)


def load_library_book(*weapons, libraries=("../core",), **options):
    write_project("book", *weapons, libraries=libraries, **options)
    return madminute.load("book")


def list_locations_and_codes(book):
    return [(str(finding.location), finding.code) for finding in book.findings]
