"""madminute against its peers, and its outputs against each other."""

import json
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import peers
from books import write_book, write_illustrated_book, write_prose_book
from peer_pages import render_book_page, render_cards_page
from tables import print_header, print_row
from timing import MADMINUTE, run_once, time_interleaved, time_watch

OUTPUTS = ("json", "sheets", "cards", "tts", "book,cards", "press")
# Each output, with the one that its time is divided by.
OUTPUT_BASELINES = {"sheets": "json", "tts": "cards", "press": "book,cards"}
FRONTS = ["--only", "cards", "--fronts-only"]
COLUMNS = ("Work", "Seconds", "Peak MB", "Ratio")


def export_weapons(book):
    run_once([MADMINUTE, "build", book.name, "--only", "json"], book.parent)
    return json.loads((book.parent / "build/weapons.json").read_bytes())["weapons"]


def call_in_subprocess(function, *arguments):
    """A child's `ru_maxrss` starts at its parent's, so this process must not generate large inputs itself."""
    with ProcessPoolExecutor(1) as executor:
        return executor.submit(function, *arguments).result()


def print_timing(title, timing, ratio=""):
    print_row(title, f"{timing.seconds:.2f}", f"{timing.megabytes:,.0f}", ratio)


def format_speedup(timing, peer_name, peer_timing):
    if peer_timing is None:
        return f"{peer_name} is not installed"
    return f"{peer_timing.seconds / timing.seconds:.2f}x as fast as {peer_name} ({peer_timing.seconds:.2f} s)"


def format_time_ratio(timing, baseline_name, baseline):
    return f"{timing.seconds / baseline.seconds:.2f}x the time of {baseline_name} ({baseline.seconds:.2f} s)"


def benchmark_peers(directory, seed, weapon_count, rounds):
    row_count = 100 * weapon_count
    book = write_book(directory / "plain/book.csv", weapon_count, seed)
    prose_book = write_prose_book(directory / "prose/book.csv", weapon_count, seed)
    workbook = call_in_subprocess(write_book, directory / "large.xlsx", row_count, seed)
    cards_page, book_page = render_cards_page(export_weapons(book)), render_book_page(export_weapons(prose_book))
    comparisons = {
        f"{weapon_count:,} card fronts": (
            [MADMINUTE, "build", book, *FRONTS, "--out", "build"],
            "Chromium",
            peers.prepare_chromium_command(cards_page, directory / "cards.html"),
        ),
        f"A book of {weapon_count:,} entries, with 70 words each": (
            [MADMINUTE, "build", prose_book, "--only", "book", "--out", "build"],
            "Chromium",
            peers.prepare_chromium_command(book_page, directory / "book.html"),
        ),
        f"`check`, an XLSX of {row_count:,} rows": (
            [MADMINUTE, "check", workbook],
            "Frictionless",
            peers.prepare_frictionless_command(workbook),
        ),
    }
    print_header(*COLUMNS)
    for title, (command, peer_name, peer_command) in comparisons.items():
        timings = time_interleaved({"own": command, "peer": peer_command}, directory, rounds)
        print_timing(title, timings["own"], format_speedup(timings["own"], peer_name, timings.get("peer")))


def benchmark_outputs(directory, seed, weapon_count, rounds):
    book = write_book(directory / "book.csv", weapon_count, seed)
    commands = {
        "import": [sys.executable, "-c", "import pandera.pandas"],
        "check": [MADMINUTE, "check", book],
        "default": [MADMINUTE, "build", book],
        **{output: [MADMINUTE, "build", book, "--only", output] for output in OUTPUTS},
    }
    timings = time_interleaved(commands, directory, rounds)
    print_header(f"Work, on {weapon_count:,} weapons", *COLUMNS[1:])
    print_timing(
        "`check`", timings["check"], format_time_ratio(timings["check"], "`import pandera.pandas`", timings["import"])
    )
    print_timing("Default build", timings["default"])
    for output, baseline in OUTPUT_BASELINES.items():
        ratio = format_time_ratio(timings[output], f"`--only {baseline}`", timings[baseline])
        print_timing(f"`--only {output}`", timings[output], ratio)
    watched_book = write_book(directory / "watched/book.csv", weapon_count, seed)
    for event, seconds in zip(("findings", "changed card"), time_watch(watched_book, rounds), strict=True):
        print_row(f"`watch`, from a save to the {event}", f"{seconds:.2f}", "", "")


def benchmark_images(directory, seed, weapon_count, rounds):
    image_count = weapon_count * 2 // 5
    book = call_in_subprocess(write_illustrated_book, directory / "book.csv", image_count, seed)
    commands = {
        "Pillow": peers.prepare_pillow_command(directory / "art"),
        "fronts": [MADMINUTE, "build", book, *FRONTS],
    }
    timings = time_interleaved(commands, directory, rounds)
    pdf = directory / "build/cards.pdf"
    print_header(*COLUMNS)
    print_timing(
        f"{image_count:,} illustrated fronts ({pdf.stat().st_size / 1e6:.0f} MB, {measure_min_resolution(pdf)} dpi)",
        timings["fronts"],
        format_time_ratio(timings["fronts"], "Pillow decoding the images on one core", timings["Pillow"]),
    )


def measure_min_resolution(pdf):
    """Return the lowest resolution of any image in `pdf`, in dots per inch."""
    listing = subprocess.run(["pdfimages", "-list", pdf], capture_output=True, text=True, check=True).stdout
    header, _, *images = (line.split() for line in listing.splitlines())
    return min(int(image[header.index("x-ppi")]) for image in images)
