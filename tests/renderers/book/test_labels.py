"""The book, the sheets and the referee's reference take every word from the labels table."""

import io
import re

import pypdf
import pytest

from madminute.config.labels import Labels
from madminute.presentation.weapon_view import build_weapon_view
from support.factories import (
    KNIFE,
    UZI,
    extract_page_texts,
    get_checked_book,
    make_book,
    make_weapon_row,
    run_cli,
    write_text_file,
)


def list_words(text):
    return re.findall("[a-z]{3,}", text.casefold())


def test_only_data_is_left_when_every_label_is_blanked(monkeypatch):
    write_text_file("madminute.toml", 'theme = "dossier"\n[book]\nchapters = ["one.md"]\n')
    write_text_file("one.md", "# Luger\n\n<!-- madminute: entries name=Luger -->\n<!-- /madminute -->\n")
    weapons = [make_weapon_row(), make_weapon_row(Name="Mauser"), UZI, KNIFE]
    weapons += [{"Name": "Mauser II", "Based on": "Mauser", "CAP": "9"}, {"Name": "Luger II", "Based on": "Luger"}]
    book = make_book(*weapons)
    format_label = Labels.format

    def format_values_only(labels, key, /, **values):
        format_label(labels, key, **values)
        return " ".join(["x", *map(str, values.values())])

    monkeypatch.setattr(Labels, "format", format_values_only)
    catalogue = get_checked_book(book).build_catalogue()
    groups = [build_weapon_view(weapon, catalogue.labels).groups for weapon in catalogue.weapons]
    names = [weapon["Name"] for weapon in weapons] + [section.title for section in catalogue.sections]
    book_data = [names, groups, catalogue.profile_key, catalogue.calibres, tuple(catalogue.settings)]
    for output_name, data in {"book": book_data, "sheets": book_data, "rules": [book_data, catalogue.rules]}.items():
        # The field names in a `repr` are not data.
        data_words = list_words(re.sub(r"\w+=|\w+\(", " ", repr(data)))
        text = " ".join(extract_page_texts(book.render(output_name)[f"{output_name}.pdf"]))
        assert set(list_words(text)) - set(data_words) == set(), output_name


@pytest.mark.parametrize("is_copied", [False, True])
def test_a_label_in_the_reference_has_bold_but_cannot_run_typst(monkeypatch, is_copied):
    if is_copied:
        assert run_cli("copy", "template", "rules").exit_code == 0
    format_label = Labels.format

    def replace_one_label(labels, key, /, **values):
        return (
            "Be**fore** **#panic()]** $x$ _y_" if key == "reference.round.free" else format_label(labels, key, **values)
        )

    monkeypatch.setattr(Labels, "format", replace_one_label)
    pdf = make_book(make_weapon_row()).render("rules")["rules.pdf"]
    text = extract_page_texts(pdf)[0]
    assert "Before #panic()] $x$ _y_" in text and "second Action is at -3, on top" in text
    bold_texts = []

    def collect_bold_text(text, _matrix, _text_matrix, font, _size):
        if font and "Bold" in font["/BaseFont"]:
            bold_texts.append(text.strip())

    pypdf.PdfReader(io.BytesIO(pdf)).pages[0].extract_text(visitor_text=collect_bold_text)
    assert {"fore", "#panic()]", "To hit,"} <= set(bold_texts) and not any("$x$" in text for text in bold_texts)
