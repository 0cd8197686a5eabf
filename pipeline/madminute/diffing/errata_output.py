"""Renders the errata as Markdown and as a PDF."""

from collections.abc import Mapping
from typing import Any

import msgspec

from madminute.config.project import Project
from madminute.diffing.errata import build_errata
from madminute.diffing.locations import format_locations
from madminute.diffing.records import BookVersion, Difference
from madminute.models.catalogue import Catalogue
from madminute.models.edition_labels import load_edition_labels
from madminute.models.rule_tables import build_printed_rules
from madminute.output.checksums import embed_checksum
from madminute.output.renderer import Renderer
from madminute.renderers.book.page_sizes import get_book_page_size
from madminute.rules.rulebook import build_rules


def render_errata_markdown(variables: Mapping[str, Any], project: Project) -> str:
    with Renderer(project, project.settings) as renderer:
        text = renderer.render_text("errata.md.j2", variables)
    return embed_checksum(text.encode(), "markdown").decode()


def render_errata_pdf(variables: Mapping[str, Any], project: Project) -> bytes:
    labels = load_edition_labels(project.root, project.settings)
    settings = project.settings._replace(title=labels.format("errata.document_title", title=variables["title"]))
    core_rules = build_rules(())
    # The new version may be an export, which has no catalogue. The template reads only its own variables.
    empty_catalogue = Catalogue(settings, {}, core_rules, {}, build_printed_rules(core_rules), project.root, {})
    page = get_book_page_size(settings)
    preamble = f"#set page(width: {page.width}pt, height: {page.height}pt)\n#show: page-blocks.setup\n"
    with Renderer(project, settings) as renderer:
        pdf = renderer.render_pdf("errata_pdf.typ.j2", empty_catalogue, preamble, variables)
    return embed_checksum(pdf, "pdf")


def build_template_variables(
    difference: Difference, old: BookVersion, new: BookVersion, project: Project
) -> dict[str, Any]:
    labels = load_edition_labels(project.root, project.settings)
    locations = format_locations(old, new, labels) if difference.changed or difference.removed else {}
    errata = build_errata(difference, old, new, locations, project.settings, labels)
    return {"title": new.title, **msgspec.to_builtins(difference), "errata": msgspec.to_builtins(errata)}
