"""Every use of pypdf outside its documented interface. pypdf's version is capped because of this module."""

import io

from pypdf import PdfWriter
from pypdf.generic import IndirectObject, NameObject, StreamObject


def add_indirect_stream(writer: PdfWriter, stream: StreamObject) -> IndirectObject:
    """PDF requires a stream to be an indirect object, and no public method adds an arbitrary one."""
    return writer._add_object(stream)


def set_trapped_false(writer: PdfWriter) -> None:
    """PDF/X requires `/Trapped` to be a name object, and `PdfWriter.metadata` converts every value to a string."""
    assert writer._info is not None
    writer._info[NameObject("/Trapped")] = NameObject("/False")


def serialize_with_identifier(writer: PdfWriter, identifier: bytes) -> bytes:
    """`generate_file_identifiers` is random, so `/ID` is inserted into the trailer, which changes no xref offset."""
    output = io.BytesIO()
    writer.write(output)
    trailer_start, hex_identifier = b"trailer\n<<", identifier.hex().encode()
    # Editing in place avoids two copies of the file.
    offset = output.seek(output.getvalue().rindex(trailer_start) + len(trailer_start))
    trailer_end = output.read()
    output.seek(offset)
    output.write(b"\n/ID [<%b> <%b>]%b" % (hex_identifier, hex_identifier, trailer_end))
    return output.getvalue()
