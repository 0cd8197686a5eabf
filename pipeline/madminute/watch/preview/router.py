"""The preview's routes. Responses come from memory, and a request path is never used as a file path."""

from string import Template
from typing import NamedTuple

import msgspec

from madminute.findings.errors import MadminuteError
from madminute.renderers.web_assets import WEB_DIRECTORY, build_import_map, bundle_styles, to_data_uri
from madminute.watch.listener import to_madminute_error
from madminute.watch.preview.card_preview import CardPreview
from madminute.watch.preview.pdf_layout import read_pdf_layout
from madminute.watch.preview.pdf_pages import render_page_png
from madminute.watch.preview.state import PreviewState

# The long-poll timeout. The page detects a suspended `watch` by the absence of responses.
_HEARTBEAT_SECONDS = 1


class Response(NamedTuple):
    media_type: str
    content: bytes


class Router:
    def __init__(self, preview_state: PreviewState, card_preview: CardPreview) -> None:
        self._preview_state, self._card_preview = preview_state, card_preview
        page = Template((WEB_DIRECTORY / "preview" / "preview.html").read_text(encoding="utf-8"))
        self._page_html = page.substitute(
            styles=bundle_styles("preview"), import_map=build_import_map("preview")
        ).encode()

    def handle_request(self, path: str, query: str) -> Response | None:
        match path.split("/")[1:]:
            case [""]:
                return Response("text/html; charset=utf-8", self._page_html)
            case [".state"]:
                return _build_json_response(self._preview_state.wait_for_change(query, _HEARTBEAT_SECONDS))
            case [".cards", weapon_id]:
                return self._build_card_response(weapon_id)
            case [".pages", name] if pdf := self._get_pdf(name):
                return _build_json_response(read_pdf_layout(pdf, self._preview_state.weapons))
            case [".pages", name, page_number] if page_number.isdecimal() and (pdf := self._get_pdf(name)):
                image = render_page_png(pdf, int(page_number))
                return Response("image/png", image) if image else None
            case [name] if content := self._preview_state.get_file_content(name):
                return Response("application/pdf" if name.endswith(".pdf") else "text/html; charset=utf-8", content)
        return None

    def _get_pdf(self, name: str) -> bytes | None:
        return self._preview_state.get_file_content(name) if name.endswith(".pdf") else None

    def _build_card_response(self, weapon_id: str) -> Response | None:
        try:
            images = self._card_preview.get_card_images(weapon_id)
        except (MadminuteError, OSError) as error:
            return _build_json_response({"faces": [], "failure": str(to_madminute_error(error))})
        if images is None:
            return None
        return _build_json_response({"faces": [to_data_uri("image/png", image) for image in images], "failure": None})


def _build_json_response(value: object) -> Response:
    return Response("application/json", msgspec.json.encode(value))
