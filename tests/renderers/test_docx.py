import io

import docx
import pytest
from docx.shared import Inches

from support.factories import UZI, make_book, make_weapon_row


def test_tables_docx_declares_the_current_compatibility_mode():
    document = docx.Document(io.BytesIO(make_book(make_weapon_row()).render("docx")["tables.docx"]))
    assert document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']/@w:val") == ["15"]


@pytest.mark.parametrize(("size", "inches"), [("6x9", (6, 9)), ("letter", (8.5, 11))])
def test_tables_fit_the_book_page_and_output_is_reproducible(size, inches):
    data = make_book(UZI).render("docx", book_size=size)["tables.docx"]
    document = docx.Document(io.BytesIO(data))
    [page] = document.sections
    assert (page.page_width, page.page_height) == tuple(map(Inches, inches))
    widths = {sum(column.width for column in table.columns) for table in document.tables}
    assert widths == {page.page_width - page.left_margin - page.right_margin}
    assert data == make_book(UZI).render("docx", book_size=size)["tables.docx"]
