"""Each output, command and kind of project, on a small book and on one ten times its size."""

import subprocess
import sys
from typing import NamedTuple

import docx
import projects
from books import generate_rows, write_book, write_prose_book
from tables import print_header, print_row
from timing import MADMINUTE, reset_state, run_once

SIZE_FACTOR, WARM_UP_WEAPON_COUNT = 10, 20
OUTPUTS = ("json", "book", "sheets", "cards", "rules", "html", "markdown", "docx", "xlsx", "merge")
OUTPUTS += ("png", "tts", "press")
# The expression first runs on another book, to import the libraries. Each run starts with an empty disk cache.
API_SCRIPT = """
import os, shutil, sys, time
from madminute import diff, load
for directory in ("../warm-up", os.getcwd()):
    os.chdir(directory)
    shutil.rmtree(os.environ["MADMINUTE_CACHE"], ignore_errors=True)
    started = time.perf_counter()
    eval(sys.argv[1])
print(time.perf_counter() - started)
"""
MARKERS = ["<!-- madminute: table profiles -->", "<!-- /madminute -->"]


class Job(NamedTuple):
    arguments: list[str]
    api_expression: str
    expected_exit_code: int = 0


CHECK = Job(["check"], "load().findings")
BUILD_BOOK = Job(["build", "--only", "book"], "load().build('book')")
BUILD_JSON = Job(["build", "--only", "json"], "load().build('json')")
BUILD_FRENCH_BOOK = Job([*BUILD_BOOK.arguments, "--language", "fr"], "load(language='fr').build('book')")
PROJECT_JOBS = {
    projects.write_compact_project: {"Compact layout, 70 words an entry: the book": BUILD_BOOK},
    projects.write_manuscript_project: {"Long manuscript: `check`": CHECK, "Long manuscript: the book": BUILD_BOOK},
    projects.write_library_project: {"Library and variants: JSON": BUILD_JSON},
    projects.write_translated_project: {"Translated edition: the book": BUILD_FRENCH_BOOK},
}


def benchmark_outputs(directory, seed, weapon_count, _rounds):
    sizes = (weapon_count, SIZE_FACTOR * weapon_count)
    books = [write_book(directory / str(size) / "book.csv", size, seed) for size in sizes]
    print_growth_header("Seconds", sizes)
    for title, arguments in {"Default build": [], **{f"`--only {name}`": ["--only", name] for name in OUTPUTS}}.items():
        timings = [time_cli(["build", book.name, *arguments], book.parent) for book in books]
        print_growth_row(title, [[timing.seconds for timing in timings]], timings[-1].megabytes)


def benchmark_commands(directory, seed, weapon_count, _rounds):
    sizes = (weapon_count, SIZE_FACTOR * weapon_count)
    # Books of one seed start with the same rows, so the warm-up book has these weapons too.
    rows = generate_rows(min(weapon_count, WARM_UP_WEAPON_COUNT), seed)
    names = [row[0] for row in rows if row[1] not in ("MEL", "BOW")][:3]
    jobs = {
        "`check`": Job(["check", "book.csv"], "load('book.csv').findings"),
        "`check`, 70 words an entry": Job(["check", "prose.csv"], "load('prose.csv').findings"),
        "`check`, an error in every row": Job(["check", "invalid.csv"], "load('invalid.csv').findings", 1),
        "`compare`, three weapons": Job(
            ["compare", *names, "--from", "book.csv", "--skill", "4", "--stat", "5"],
            f"load('book.csv').compare(*{names}, skill=4, stat=5).weapons",
        ),
        "`balance`": Job(["balance", "book.csv"], "load('book.csv').balance()"),
        "`diff`": Job(["diff", "book.csv", "edited.csv"], "diff('book.csv', 'edited.csv').difference"),
    }
    for kind, suffix in (("Markdown", "md"), ("Word", "docx")):
        for command in ("sync", "proof"):
            jobs[f"`{command}`, {kind}"] = Job(
                [command, f"cli.{suffix}", "--from", "book.csv"], f"load('book.csv').{command}('api.{suffix}')"
            )
    print_growth_header("Seconds: CLI / API", sizes)
    time_jobs(jobs, write_command_inputs, directory, sizes, seed, warm_up_seed=seed)


def benchmark_projects(directory, seed, weapon_count, _rounds):
    sizes = (weapon_count, SIZE_FACTOR * weapon_count)
    print_growth_header("Seconds: CLI / API", sizes)
    for write_project, jobs in PROJECT_JOBS.items():
        time_jobs(jobs, write_project, directory / write_project.__name__, sizes, seed, warm_up_seed=seed + 1)


def write_command_inputs(directory, weapon_count, seed):
    text = write_book(directory / "book.csv", weapon_count, seed).read_text(encoding="utf-8")
    write_prose_book(directory / "prose.csv", weapon_count, seed)
    write_book(directory / "invalid.csv", weapon_count, seed, invalid=True)
    (directory / "edited.csv").write_text(
        text.replace("9mmP", ".45LC").replace(",4,2,.45LC", ",,,.45LC"), encoding="utf-8"
    )
    manuscript = docx.Document()
    for marker in MARKERS:
        manuscript.add_paragraph(marker)
    # `sync` fills a manuscript in place, so each interface has its own.
    for stem in ("cli", "api"):
        (directory / f"{stem}.md").write_text("\n".join(MARKERS))
        manuscript.save(directory / f"{stem}.docx")


def time_jobs(jobs, write_inputs, directory, sizes, seed, warm_up_seed):
    """Print a row for each of `jobs`, on the files that `write_inputs` writes for each of `sizes`."""
    write_inputs(directory / "warm-up", WARM_UP_WEAPON_COUNT, warm_up_seed)
    directories = [directory / str(size) for size in sizes]
    for size, size_directory in zip(sizes, directories, strict=True):
        write_inputs(size_directory, size, seed)
    for title, job in jobs.items():
        timings = [time_cli(job.arguments, path, job.expected_exit_code) for path in directories]
        api_seconds = [time_api(job.api_expression, path) for path in directories]
        print_growth_row(title, [[timing.seconds for timing in timings], api_seconds], timings[-1].megabytes)


def time_cli(arguments, directory, expected_exit_code=0):
    reset_state(directory)
    return run_once([MADMINUTE, *arguments], directory, expected_exit_code)


def time_api(expression, directory):
    reset_state(directory)
    reset_state(directory.with_name("warm-up"))
    command = [sys.executable, "-c", API_SCRIPT, expression]
    return float(subprocess.run(command, cwd=directory, stdout=subprocess.PIPE, check=True).stdout)


def print_growth_header(title, sizes):
    print_header(title, *(f"{size:,} weapons" for size in sizes), "Large over small", "Peak MB")


def print_growth_row(title, seconds_by_interface, megabytes):
    """`seconds_by_interface` has a pair of times, small and large, for the CLI and optionally the API."""
    cells = [(f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}x") for small, large in seconds_by_interface]
    print_row(title, *map(" / ".join, zip(*cells, strict=True)), f"{megabytes:,.0f}")
