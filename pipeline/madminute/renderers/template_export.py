"""The outputs that consist of one template: `rules.pdf` and a project's custom exports."""

import re

from madminute.renderers.documents.pdf import build_template_document, start_pdf
from madminute.renderers.jinja.template_files import TEMPLATE_SUFFIX, get_template_language
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResult, RenderResults


def get_output_file_name(template: str) -> str:
    return re.sub(r"\.typ$", ".pdf", template.removesuffix(TEMPLATE_SUFFIX), flags=re.IGNORECASE)


def render_template_export(template: str, context: RenderContext) -> RenderResults:
    if get_template_language(template) == "typ":
        yield start_pdf(context, get_output_file_name(template), build_template_document(context, template))
    else:
        yield RenderResult({get_output_file_name(template): context.render_template(template).encode()})
