"""Open and validate a Word document."""

import io
import zipfile
import zlib

import docx
from docx.document import Document
from lxml import etree

from madminute.config import limits
from madminute.findings.errors import MadminuteError

_STRICT_RELATIONSHIP_TYPE = b"http://purl.oclc.org/ooxml/officeDocument/relationships/officeDocument"


def open_document(data: bytes, file: str) -> Document:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        unpacked_bytes = sum(member.file_size for member in archive.infolist())
        if unpacked_bytes > limits.MAX_UNPACKED_BYTES:
            limit = limits.MAX_UNPACKED_BYTES // 10**6
            raise MadminuteError(f"{file} unpacks to over {limit} MB. Split it into chapters.")
        if _STRICT_RELATIONSHIP_TYPE in archive.read("_rels/.rels"):
            raise MadminuteError(
                f"{file} is a Strict Open XML document, which cannot be read. "
                "In Word, choose Save As, and then the type Word Document (.docx)."
            )
        return docx.Document(io.BytesIO(data))
    # python-docx has no error of its own for a missing part, or for a package of another kind.
    except (zipfile.BadZipFile, zlib.error, etree.XMLSyntaxError, KeyError, ValueError, RuntimeError, EOFError):
        raise MadminuteError(
            f"{file} cannot be read as a Word document. It may be damaged, have a password, or be in another format. "
            "Open it, and save it again as an ordinary Word document (.docx)."
        ) from None
