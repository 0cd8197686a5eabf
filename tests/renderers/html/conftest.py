import pytest
from PIL import Image, ImageDraw

import madminute
from benchmarks.books import write_book
from support.factories import SAMPLE_DIRECTORY, UZI, make_grid, make_weapon_row, write_spreadsheet


def write_page(source_path, directory):
    path = directory / "index.html"
    path.write_bytes(madminute.load(source_path).render("html")["index.html"])
    return path.as_uri()


@pytest.fixture(scope="session")
def sample_url(tmp_path_factory):
    return write_page(SAMPLE_DIRECTORY, tmp_path_factory.mktemp("catalogue"))


@pytest.fixture(scope="session")
def large_book_url(tmp_path_factory):
    directory = tmp_path_factory.mktemp("catalogue")
    return write_page(write_book(directory / "weapons.csv", 600, 3), directory)


@pytest.fixture(scope="session")
def custom_book_url(tmp_path_factory):
    """A book with two currencies, a custom column of sentences, and black art on a transparent ground."""
    directory = tmp_path_factory.mktemp("catalogue")
    image = Image.new("RGBA", (200, 100))
    ImageDraw.Draw(image).ellipse((0, 0, 199, 99), outline="black", width=20)
    image.save(directory / "ring.png")
    history = "It was issued to the mounted police until the last of them retired."
    rows = [
        make_weapon_row(Name="Webley", Price="£5", Image="ring.png", History=history, Formerly="Old Webley"),
        make_weapon_row(Name="Luger", Notes="Not for 7.62x39mm, 5.45mm or 5.56 x 45mm, as was found in 1945."),
        make_weapon_row(Name="Colt M1911", CAL=".45 ACP", Price="$800"),
        UZI,
    ]
    write_spreadsheet(directory / "weapons.csv", make_grid(*rows))
    return write_page(directory / "weapons.csv", directory)


@pytest.fixture
def sample_page(page, sample_url):
    page.goto(sample_url)
    return page
