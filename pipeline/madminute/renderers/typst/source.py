"""The input of a Typst compilation."""

from typing import NamedTuple


class TypstSource(NamedTuple):
    """An error that cannot be mapped to a line is reported at `template`."""

    template: str
    text: str
    # The content of `data.json`, which `text` can read.
    data: bytes = b""
    # If this is False and `ppi` is None, only the layout reports are produced.
    export_pdf: bool = True
    is_tagged: bool = False
    # Typst's names, such as "ua-1".
    pdf_standards: tuple[str, ...] = ()
    ppi: float | None = None
