"""Writing a PDF/X-1a:2003 file from an empty document, so that it contains only what this module adds."""

import hashlib
import zlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import pypdf
from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    DictionaryObject,
    NameObject,
    NumberObject,
    PdfObject,
    RectangleObject,
    StreamObject,
    TextStringObject,
)

from madminute.prepress.geometry import Rectangle
from madminute.prepress.icc_profile import IccProfile
from madminute.prepress.images import PressImage
from madminute.prepress.pypdf_internals import add_indirect_stream, serialize_with_identifier, set_trapped_false

# PDF/X requires dates. A constant keeps the output reproducible.
_DATE = "D:20000101000000Z"
# SWOP, by its name in the ICC's registry. A registered condition needs no profile.
_SWOP = {
    "/OutputConditionIdentifier": TextStringObject("CGATS TR 001"),
    "/RegistryName": TextStringObject("http://www.color.org"),
    "/Info": TextStringObject("U.S. Web Coated (SWOP)"),
}


class PressPage(NamedTuple):
    media_box: Rectangle
    trim_box: Rectangle
    content: bytes = b""
    # Keyed by resource name. The fonts are references into the source PDF.
    fonts: Mapping[str, Any] = {}
    images: Mapping[str, PressImage] = {}


class PdfXWriter:
    """`store_page` copies a page's content and resources, so that its source PDF can be closed before `to_bytes`."""

    def __init__(self, title: str, profile: IccProfile | None) -> None:
        self._title, self._profile = title, profile
        self._writer = pypdf.PdfWriter()
        self._writer.pdf_header = "%PDF-1.4"
        # Identical images and content streams are stored once. The latter are keyed by their compressed data.
        self._images: dict[PressImage, PdfObject] = {}
        self._contents: dict[bytes, PdfObject] = {}

    def store_page(self, page: PressPage) -> DictionaryObject:
        """Return the entries of the page's dictionary."""
        content = zlib.compress(page.content)
        if content not in self._contents:
            stream = _create_stream(content, {"/Filter": "/FlateDecode"})
            self._contents[content] = add_indirect_stream(self._writer, stream)
        fonts = {name: font.clone(self._writer) for name, font in page.fonts.items()}
        images = {name: self._add_image(image) for name, image in page.images.items()}
        media_box = RectangleObject(page.media_box)
        boxes = {"/MediaBox": media_box, "/BleedBox": media_box, "/TrimBox": RectangleObject(page.trim_box)}
        resources = {"/Font": fonts, "/XObject": images}
        return _to_pdf_dictionary(boxes | {"/Contents": self._contents[content], "/Resources": resources})

    def to_bytes(self, pages: Iterable[DictionaryObject]) -> bytes:
        """Return a PDF of `pages`, which are results of `store_page`, in any order and with any repetitions."""
        for page in pages:
            self._writer.add_blank_page(1, 1).update(page)
        self._writer.root_object.update(_to_pdf_dictionary({"/OutputIntents": [self._build_output_intent()]}))
        self._writer.metadata = {
            "/Title": self._title,
            "/Creator": "madminute",
            "/Producer": "madminute",
            "/CreationDate": _DATE,
            "/ModDate": _DATE,
            "/GTS_PDFXVersion": "PDF/X-1a:2003",
        }
        set_trapped_false(self._writer)
        return serialize_with_identifier(self._writer, self._compute_file_id())

    def _compute_file_id(self) -> bytes:
        digest = hashlib.sha256()
        for data in [*self._contents, *(image.data for image in self._images)]:
            digest.update(data)
        return digest.digest()[:16]

    def _build_output_intent(self) -> dict[str, object]:
        intent: dict[str, object] = {"/Type": "/OutputIntent", "/S": "/GTS_PDFX"}
        if self._profile is None:
            return intent | _SWOP
        return intent | {
            "/OutputConditionIdentifier": TextStringObject("Custom"),
            "/Info": TextStringObject(self._profile.description),
            "/DestOutputProfile": add_indirect_stream(
                self._writer, _create_stream(self._profile.data, {"/N": 4}).flate_encode()
            ),
        }

    def _add_image(self, image: PressImage) -> PdfObject:
        if image in self._images:
            return self._images[image]
        width, height = image.size
        common_entries = {"/Type": "/XObject", "/Subtype": "/Image", "/Width": width, "/Height": height}
        entries = common_entries | {
            "/BitsPerComponent": 8,
            "/ColorSpace": "/DeviceGray" if image.is_grey else "/DeviceCMYK",
            "/Filter": "/DCTDecode" if image.is_jpeg else "/FlateDecode",
        }
        if image.is_jpeg:
            # Pillow writes CMYK JPEGs with inverted channels, as Adobe does.
            entries["/Decode"] = [1, 0] * 4
        if image.stencil:
            stencil = {"/ImageMask": True, "/BitsPerComponent": 1, "/Decode": [1, 0], "/Filter": "/FlateDecode"}
            entries["/Mask"] = add_indirect_stream(
                self._writer, _create_stream(image.stencil, common_entries | stencil)
            )
        self._images[image] = add_indirect_stream(self._writer, _create_stream(image.data, entries))
        return self._images[image]


def _create_stream(data: bytes, entries: Mapping[str, object]) -> StreamObject:
    stream = StreamObject()
    stream.set_data(data)
    stream.update(_to_pdf_dictionary(entries))
    return stream


def _to_pdf_dictionary(entries: Mapping[str, object]) -> DictionaryObject:
    return DictionaryObject({NameObject(key): _to_pdf_object(value) for key, value in entries.items()})


def _to_pdf_object(value: object) -> Any:
    """Convert `value` recursively to pypdf objects. A `str` becomes a name object."""
    if isinstance(value, PdfObject):
        return value
    if isinstance(value, Mapping):
        return _to_pdf_dictionary(value)
    if isinstance(value, list):
        return ArrayObject(map(_to_pdf_object, value))
    if isinstance(value, bool):
        return BooleanObject(value)
    return NameObject(value) if isinstance(value, str) else NumberObject(value)
