"""The settings, colour converter and preflight state that the three press files share."""

from collections.abc import Iterator

from madminute.findings import output_codes, press_codes
from madminute.findings.errors import DataError
from madminute.findings.finding import SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.prepress.cmyk_conversion import CmykConverter
from madminute.prepress.content_stream import UnsupportedOperatorError
from madminute.prepress.icc_profile import IccProfile, InvalidProfileError, read_icc_profile
from madminute.prepress.pdfx import PdfXWriter
from madminute.prepress.printers import get_printer
from madminute.renderers.paper_sizes import POINTS_PER_MM
from madminute.renderers.press.page_conversion import ConvertedPage, convert_pages_to_cmyk
from madminute.renderers.press.preflight import Preflight
from madminute.renderers.render_context import RenderContext


class PressJob:
    def __init__(self, context: RenderContext) -> None:
        self.context = context
        self.bleed = round(context.settings.press_bleed_mm * POINTS_PER_MM, 3)
        self.printer = get_printer(context.settings)
        self.preflight = Preflight(context)
        self._converter = CmykConverter(_load_configured_profile(context))

    def create_writer(self) -> PdfXWriter:
        return PdfXWriter(self.context.settings.title or "Weapons", self._converter.profile)

    def convert_pages(self, pdf: bytes, template: str) -> Iterator[ConvertedPage]:
        try:
            yield from convert_pages_to_cmyk(pdf, self._converter, self.context.resources.compiler)
        except UnsupportedOperatorError as error:
            reason = f"It draws something that cannot be converted to PDF/X-1a (the PDF operator {error})."
            raise create_press_error(reason, "Take it out, or draw it as an image.", template) from None


def create_press_error(reason: str, hint: str, template: str) -> DataError:
    finding = create_finding(press_codes.NOT_FOR_PRESS(reason=reason, hint=hint), SourceLocation(template))
    return DataError("The press files cannot be made.", [finding])


def _load_configured_profile(context: RenderContext) -> IccProfile | None:
    name = context.settings.press_profile
    try:
        return read_icc_profile(context.resources.project, name) if name else None
    except InvalidProfileError as error:
        advice = "Ask your printer for a CMYK profile of ICC version 2, and keep it in the project directory."
        problem = output_codes.BAD_SETTING(reason=f"press.profile is {quote_value(name)}, {error}.", hint=advice)
        raise DataError(
            "The press files cannot be made.", [create_finding(problem, context.settings_location)]
        ) from None
