"""`sheets.pdf`."""

from madminute.presentation.table_columns import resolve_columns
from madminute.renderers.documents.pdf import build_template_document, start_pdf
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResults


def render_sheets(context: RenderContext) -> RenderResults:
    catalogue, headers = context.catalogue, context.settings.sheets_columns
    selected_columns = [
        column.key or column.header for column in resolve_columns(headers, catalogue.full_catalogue.custom_headers)
    ]
    columns = selected_columns if headers else [*(entry.key for entry in catalogue.profile_key), "crew", "burst"]
    document = build_template_document(context, "sheets.typ.j2", "#show: page-blocks.setup\n", columns=columns)
    yield start_pdf(context, "sheets.pdf", document)
