"""The ZIP file that holds the parts of an XLSX or ODS workbook."""

import io
import zipfile

from madminute.config import limits
from madminute.readers.formats.grid import create_too_large_error


def _normalize_part_name(name: str) -> str:
    """Normalize letter case and path separators, which vary between spreadsheet programs."""
    return name.replace("\\", "/").lstrip("/").lower()


class WorkbookArchive:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {_normalize_part_name(part.filename): part for part in self._zip.infolist()}
        self._replaced: dict[str, bytes] = {}
        if sum(part.file_size for part in self._zip.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise create_too_large_error("The unpacked workbook", f"{limits.MAX_UNPACKED_BYTES // 10**6} MB")

    def __contains__(self, name: str) -> bool:
        return _normalize_part_name(name) in self._parts

    def read(self, name: str) -> bytes:
        return self._zip.read(self._parts[_normalize_part_name(name)])

    def replace(self, name: str, content: bytes) -> None:
        self._replaced[_normalize_part_name(name)] = content

    def to_bytes(self) -> bytes:
        """Serialize the archive, including the parts passed to `replace`."""
        if not self._replaced:
            return self._data
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as copy:
            for key, part in self._parts.items():
                copy.writestr(part.filename, self._replaced.get(key) or self._zip.read(part))
        return buffer.getvalue()
