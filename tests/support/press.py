"""Rendering press files, and inspecting them with Ghostscript and Poppler."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image

from support.factories import LUGER, make_book, require_program, write_text_file

CARDS_FILE, BOOK_FILE, COVER_FILE = "press/cards.pdf", "press/book.pdf", "press/cover.pdf"
BLEED = 9


def render_press_files(*weapons, settings_toml="", **setting_overrides):
    write_text_file("madminute.toml", settings_toml)
    return make_book(*(weapons or [LUGER])).render("press", **setting_overrides)


def write_card_front_template(typst):
    """Make `typst` the only content of a card's front. Lengths are from the top left corner of the area for text."""
    write_text_file("templates/card_front.typ.j2", typst)


def _rasterize_with_ghostscript(pdf, device, dpi, *options):
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "in.pdf").write_bytes(pdf)
        command = [
            require_program("gs"),
            "-q",
            "-dPDFSTOPONERROR",
            "-dPDFSTOPONWARNING",
            f"-sDEVICE={device}",
            f"-r{dpi}",
        ]
        subprocess.run([*command, *options, "-o", "page-%04d", "in.pdf"], cwd=directory, check=True)
        return [np.asarray(Image.open(path)) for path in sorted(Path(directory).glob("page-*"))]


def rasterize_ink_coverage(pdf, page_number, dpi=144):
    """Return the percentage of each ink at each pixel. `page_number` starts at 1."""
    return _rasterize_with_ghostscript(pdf, "tiff32nc", dpi, f"-sPageList={page_number}")[0] / 2.55


def measure_max_total_ink(pdf, dpi=100):
    return max(page.sum(axis=2).max() for page in _rasterize_with_ghostscript(pdf, "tiff32nc", dpi)) / 2.55


def render_soft_proof(pdf, page_number, dpi=144):
    """Return an sRGB simulation of the page on a SWOP press."""
    return _rasterize_with_ghostscript(pdf, "png16m", dpi, f"-sPageList={page_number}")[0].astype(int)


def get_centre_pixel(pixels):
    return pixels[len(pixels) // 2, pixels.shape[1] // 2]


def read_poppler_table(program, pdf, *options):
    """Return the rows that `program` prints for `pdf`, split at whitespace."""
    output = subprocess.run([require_program(program), *options, "-"], input=pdf, capture_output=True, check=True)
    assert not output.stderr
    return [line.split() for line in output.stdout.decode().splitlines()[2:]]


def read_page_boxes(pdf):
    """Return each page's media box and trim box, rounded to 0.1 pt."""
    pages = pypdfium2.PdfDocument(pdf)
    return [tuple(tuple(round(x, 1) for x in box) for box in (p.get_mediabox(), p.get_trimbox())) for p in pages]


def read_swop_profile():
    require_program("gs")
    return next(Path("/usr/share").glob("color/icc/ghostscript/default_cmyk.icc")).read_bytes()


def write_noise_image(name, width, height, mode="RGB"):
    """Write an image of per-pixel noise in colours with high ink coverage."""
    pixels = np.random.default_rng([width, height]).choice([0, 40, 255], (height, width, len(mode)), p=[0.6, 0.2, 0.2])
    Path(name).parent.mkdir(exist_ok=True)
    Image.frombytes(mode, (width, height), pixels.astype(np.uint8).tobytes()).save(name)
    return name
