"""Commands that do equivalent work with other tools. A function returns None if its tool is not installed."""

import json
import os
import shutil
import sys

from books import HEADERS, PISTOL, REVOLVER, RIFLE, SHOT


def prepare_chromium_command(page, path):
    """Return a command that prints the HTML `page`, which is saved at `path`, to a PDF beside it."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        return None
    path.write_text(page, encoding="utf-8")
    quiet = "--disable-gpu --no-first-run --disable-background-networking --disable-component-update --disable-sync"
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    output = [f"--user-data-dir={path.with_name('profile')}", f"--print-to-pdf={path.with_suffix('.pdf')}"]
    return [program, "--headless", *quiet.split(), *as_root, "--no-pdf-header-footer", *output, path.as_uri()]


DECODING = """
import pathlib, sys, PIL.Image
for path in pathlib.Path(sys.argv[1]).iterdir():
    PIL.Image.open(path).load()
"""


def prepare_pillow_command(image_directory):
    """Return a command that only decodes the images in `image_directory`, on one core."""
    return [sys.executable, "-c", DECODING, image_directory]


def prepare_frictionless_command(workbook):
    """Return a command that validates the columns of `workbook`, with no cross-column rules."""
    program = shutil.which("frictionless")
    if not program:
        return None

    def make_enum_field(text):
        return {"constraints": {"enum": text.split()}}

    def make_pattern_field(text):
        return {"constraints": {"pattern": text}}

    def make_integer_field(minimum, maximum):
        return {"type": "integer", "constraints": {"minimum": minimum, "maximum": maximum}}

    checks = {
        "Name": {"constraints": {"required": True, "unique": True}},
        "Type": make_enum_field("HG SMG CAR RIF SHG HVY MZL THR BOW XBW EW MEL"),
        "ACT": make_enum_field("SS SA DA SC LA PA BA SL AU GA B C T"),
        "REL": make_enum_field("D B A G X"),
        "ACC": make_integer_field(-5, 5),
        "RM": make_pattern_field(r"-\d+(/\d+)?"),
        "RNG": make_pattern_field(r"[\d,]+m/yd"),
        "PEN": {"type": "any"},
        "DC": make_integer_field(0, 100),
        "CAL": {"constraints": {"enum": [*PISTOL, *REVOLVER, *RIFLE, *SHOT]}},
        "CAP": make_pattern_field(r"\d+(/\d+)*(\+1)?"),
        "ROF": {"type": "any"},
        "CON": make_enum_field("V P J L N"),
        "WT": make_pattern_field(r"[\d.]+kg"),
        "AV": make_enum_field("R U C E"),
        "Price": make_pattern_field(r"\$[\d,]+"),
        "Feed": make_enum_field("box belt clip tube break swing-out top-break sliding gate muzzle"),
        "Loader": make_enum_field("speed-loader full-moon half-moon strip pair"),
        "Clip": make_integer_field(1, 100),
        "RPM": make_integer_field(1, 12000),
    }
    schema = workbook.with_name("schema.json")
    fields = [{"name": header, "type": "string", **checks.get(header, {})} for header in HEADERS]
    schema.write_text(json.dumps({"fields": fields}))
    return [program, "validate", workbook.name, "--schema", schema.name]
