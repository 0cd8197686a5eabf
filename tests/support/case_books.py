"""Checking many independent cases as rows of one book, since each load has a fixed cost."""

import io
from pathlib import Path

from support.factories import make_book, make_weapon_row


def make_case_book(weapons):
    """Load `weapons` as one book, renamed so that their names are unique."""
    return make_book(*(weapon | {"Name": f"Case {index}"} for index, weapon in enumerate(weapons)))


def collect_findings_per_row(weapons):
    """Return a list of findings for each of `weapons`."""
    findings_by_name = {f"Case {index}": [] for index in range(len(weapons))}
    for finding in make_case_book(weapons).findings:
        findings_by_name[finding.weapon].append(finding)
    return list(findings_by_name.values())


def collect_codes_per_row(weapons):
    return [[finding.code for finding in findings] for findings in collect_findings_per_row(weapons)]


def make_illustrated_rows(images):
    """Write each of `images`, as bytes or SVG text, to a file. Return a weapon row for each file."""
    rows = []
    for index, content in enumerate(images):
        path = Path(f"image-{index}")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        rows.append(make_weapon_row(Image=path.name))
    return rows


def encode_image(image, image_format, **options):
    output = io.BytesIO()
    image.save(output, image_format, **options)
    return output.getvalue()
