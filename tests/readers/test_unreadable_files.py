"""Files that cannot be read, and the limits."""

import random
import zipfile
from pathlib import Path

import pytest

import madminute
from madminute.config import limits
from support.factories import (
    CASES_DIRECTORY,
    export_weapons,
)
from support.formatted_workbooks import copy_workbook, write_stray_cell_workbook


@pytest.mark.parametrize("cell", ["P1048576", "XFD1048576"])
def test_last_row_may_contain_a_space_but_not_text(cell):
    assert len(export_weapons(madminute.load(write_stray_cell_workbook(cell, " ")))) == 1
    [finding] = madminute.load(write_stray_cell_workbook(cell, "x")).findings
    assert (finding.code, cell in finding.hint) == ("too-large", True)


def test_last_row_of_an_ods_workbook_may_contain_a_space():
    assert len(export_weapons(madminute.load(copy_workbook("stray-cell", "ods")))) == 1


@pytest.mark.parametrize(
    ("name", "content", "expected_text"),
    [
        ("a.csv", b"", "empty"),
        ("a.xlsx", (CASES_DIRECTORY / "workbook/weapons.xlsx").read_bytes()[:3000], "cut off"),
        ("a.xls", (CASES_DIRECTORY / "workbook/weapons.xls").read_bytes()[:3000], "cut off"),
        ("a.xlsx", b"<html><table></table></html>", "not a workbook"),
        ("a.csv", bytes(range(256)) * 9, "nor text"),
        ("a.numbers", b"PK", "cannot be read"),
        ("a.csv", b"apples,pears\n1,2\n", "No weapon table"),
        ("a.csv", b"Name,Type\n", "no weapons"),
        ("a.csv", b"Name,Type" + b",,x" * 5000 + b"\n", "no weapons"),
        ("a.csv", b"Name,Type" + b"\n" * 2_000_001, "2,000,000"),
        ("a.csv", b"Name,Type\n" + b"x" * 40_000 + b",HG\n", "32,767"),
        ("a.csv", b"Name,Type\n" + b"x" * 400_000 + b",HG\n", "32,767"),
        ("a.csv", b"Name,Type\n" + b"x,HG\n" * 100_001, "100,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_gets_one_clear_message(name, content, expected_text):
    Path(name).write_bytes(content)
    [finding] = madminute.load(name).findings
    assert (finding.severity, finding.file, expected_text in finding.message) == ("error", name, True)


def test_a_password_is_named_as_the_cause():
    with zipfile.ZipFile("a.ods", "w") as archive:
        archive.writestr("META-INF/manifest.xml", "<manifest><encryption-data/></manifest>")
    assert "password" in madminute.load("a.ods").findings[0].message


def test_files_over_the_size_limits_are_rejected():
    with Path("a.csv").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with (
        zipfile.ZipFile("a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("x", "w") as part,
    ):
        for _ in range(limits.MAX_UNPACKED_BYTES // 10**7 + 1):
            part.write(bytes(10**7))
    assert [finding.code for finding in madminute.load("a.csv", "a.xlsx").findings] == ["too-large"] * 2


@pytest.mark.parametrize("name", ["workbook/weapons.xlsx", "workbook/weapons.ods", "errors.csv", "book/chapter.txt"])
def test_random_corruption_gives_findings_and_no_exception(name):
    rng, source, finding_codes = random.Random(7), CASES_DIRECTORY / name, set()
    for _ in range(12):

        def insert_random_bytes(data):
            data = bytearray(data)
            for _ in range(rng.randint(1, 3)):
                offset = rng.randrange(len(data))
                data[offset : offset + rng.randint(0, 3)] = rng.choice([b"", b",", b'"', b"9", b"\n", b"/", b"-", b"A"])
            return bytes(data)

        if zipfile.is_zipfile(source):
            with zipfile.ZipFile(source) as original, zipfile.ZipFile(source.name, "w") as copy:
                for part in original.namelist():
                    data = original.read(part)
                    copy.writestr(
                        part, insert_random_bytes(data) if part.endswith(("sheet2.xml", "content.xml")) else data
                    )
        else:
            Path(source.name).write_bytes(insert_random_bytes(source.read_bytes()))
        finding_codes |= {finding.code for finding in madminute.load(source.name).findings}
    assert len(finding_codes) > 1
