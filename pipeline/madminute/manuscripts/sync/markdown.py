"""Updating the regions of a Markdown manuscript. Every byte outside the markers is preserved."""

import re

from madminute.chapters.markdown_region import format_checksum_line, parse_markdown_region
from madminute.chapters.region_content import compute_checksum
from madminute.findings.errors import MadminuteError
from madminute.findings.finding import SourceLocation
from madminute.manuscripts.sync.region_renderer import RegionRenderer, SyncResult, create_stale_region_finding
from madminute.readers.markers import get_indent, iter_markers
from madminute.readers.regions import InvalidMarkerError, create_bad_marker_finding, find_regions

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def sync_markdown(data: bytes, display_name: str, region_renderer: RegionRenderer) -> SyncResult:
    try:
        lines = _LINE.findall(data.decode("utf-8"))
    except UnicodeDecodeError:
        raise MadminuteError(f"{display_name} is not Markdown in UTF-8. Save it as that, and try again.") from None
    regions, errors = find_regions(iter_markers(lines), lambda index: SourceLocation(display_name, line=index + 1))
    output_lines, stale_findings, copy_start = [], [], 0
    for region in regions:
        try:
            text = region_renderer.render_region("region.md.j2", region.request)
        except InvalidMarkerError as error:
            errors.append(create_bad_marker_finding(str(error), region.location))
            continue
        new_lines = text.strip().split("\n")
        generated = parse_markdown_region(new_lines).blocks
        checksum = compute_checksum(generated)
        content = parse_markdown_region(lines[region.start_index + 1 : region.end_index])
        if not content.has_same_text(generated):
            stale_findings.append(create_stale_region_finding(region))
            errors += region_renderer.find_losses(region, content, generated)
        elif content.stored_checksum == checksum:
            continue
        marker_line = lines[region.start_index]
        indent, line_end = get_indent(marker_line), marker_line.removeprefix(marker_line.rstrip("\r\n"))
        output_lines += lines[copy_start : region.start_index + 1]
        for line in ("", *new_lines, "", format_checksum_line(checksum)):
            output_lines.append(indent + line + line_end if line else line_end)
        copy_start = region.end_index
    return SyncResult("".join(output_lines + lines[copy_start:]).encode(), bool(regions), stale_findings, errors)
