"""The `calibration` output: a sheet that measures a printer's duplex offset."""

from madminute.renderers.cards.imposition import Imposition
from madminute.renderers.documents.pdf import build_template_document, start_pdf
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResults


def render_calibration(context: RenderContext) -> RenderResults:
    sheet = Imposition(context.settings._replace(cards_layout="duplex"))
    centre = (sheet.width / 2, sheet.height / 2)
    page = {"width": sheet.width, "height": sheet.height, "front": centre, "back": sheet.map_to_back_page(*centre)}
    yield start_pdf(context, "calibration.pdf", build_template_document(context, "calibration.typ.j2", page=page))
