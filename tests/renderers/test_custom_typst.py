"""Typst that a project writes between the blocks of its cards and sheets."""

from pathlib import Path

import pypdfium2
import pytest

import madminute
from support.factories import UZI, extract_page_texts, make_book, make_weapon_row, run_cli, write_text_file
from support.pdf_geometry import find_overlapping_text, find_text_box

TITLE = "{{ card.title("


def insert_into_front(typst, before=TITLE):
    run_cli("copy", "template", "card_front")
    path = Path("templates/card_front.typ.j2")
    path.write_text(path.read_text(encoding="utf-8").replace(before, f"{typst}\n{before}", 1), encoding="utf-8")


def collect_card_errors(book):
    with pytest.raises(madminute.DataError) as error:
        book.render("cards")
    return [(finding.code, finding.weapon) for finding in error.value.findings]


@pytest.mark.parametrize("before", [TITLE, "{{ card.figures(", "{{ card.footer("])
def test_a_sentence_on_a_card_takes_up_space(before):
    insert_into_front("Property of the quartermaster, to be returned clean.", before)
    front = pypdfium2.PdfDocument(make_book(make_weapon_row(Notes="A note.")).render("cards")["cards.pdf"])[0]
    assert find_overlapping_text(front) == []
    left, bottom, _, top = find_text_box(front, "Property")
    # The sentence is on bare paper, not under the title's band.
    corner = (round(left) - 3, round(front.get_height() - (bottom + top) / 2))
    assert front.render().to_pil().convert("L").getpixel(corner) == 255


@pytest.mark.parametrize(
    "typst",
    [
        "#lorem(200)",
        "#v(300pt)",
        "#text(40pt)[Unbreakable]",
        "#rect(width: 300pt, height: 2pt)",
        "#block(height: 5pt, lorem(20))",
        "#table(columns: (150pt, 150pt))[a][b]",
    ],
)
def test_a_face_that_overflows_is_an_error_that_names_its_weapon(typst):
    insert_into_front("{% if weapon.name == 'Uzi' %}" + typst + "{% endif %}", "{{ card.figures(")
    assert collect_card_errors(make_book(make_weapon_row(), UZI)) == [("does-not-fit", "Uzi")]


@pytest.mark.parametrize(
    "wrapper", ["%s", "#v(-2pt)\n%s", "#place(scale(50%%, reflow: true, block(width: 160pt, height: 400pt)[%s]))"]
)
def test_notes_are_printed_in_any_available_height(wrapper):
    write_text_file("templates/card_front.typ.j2", wrapper % "{{ card.notes(weapon.notes) }}")
    assert extract_page_texts(
        make_book(make_weapon_row(Notes="A note.")).render("cards", cards_fronts_only=True)["cards.pdf"]
    ) == ["A note."]


def test_the_build_date_is_on_no_card_image():
    def render_front_image(typst):
        write_text_file("templates/card_front.typ.j2", typst)
        return make_book(make_weapon_row()).render("png", cards_fronts_only=True)

    assert render_front_image("#datetime.today().display()") == render_front_image('#"1970-01-01"')


def test_a_design_with_no_blocks_is_only_a_template():
    write_text_file(
        "templates/card_front.typ.j2", "#set align(center)\n_{{ weapon.name }}_ #v(1fr) {{ weapon.printed.price }}"
    )
    assert extract_page_texts(make_book(make_weapon_row()).render("cards", cards_fronts_only=True)["cards.pdf"]) == [
        "Luger $1,200"
    ]
    write_text_file("templates/card_front.typ.j2", "#grid(columns: 2, gutter: 9pt)[a][b][c][d]")
    front = pypdfium2.PdfDocument(make_book(make_weapon_row()).render("cards")["cards.pdf"])[0]
    assert find_text_box(front, "c")[3] < find_text_box(front, "a")[1]
    write_text_file("templates/card_front.typ.j2", "#lorem(400)")
    assert collect_card_errors(make_book(make_weapon_row())) == [("does-not-fit", "Luger")]


def test_a_character_named_by_code_is_checked_too():
    insert_into_front("#emoji.skull")
    assert collect_card_errors(make_book(make_weapon_row())) == [("missing-character", None)]


def test_typst_between_sheet_blocks_takes_up_space_and_can_break_the_page():
    table = '{{ pages.weapons(weapons, ["pen"]) }}'
    write_text_file(
        "templates/sheets.typ.j2", f'{{{{ pages.heading("Guns") }}}}\n#lorem(60)\n{table}\n#pagebreak()\nLast'
    )
    pdf = make_book(make_weapon_row()).render("sheets")["sheets.pdf"]
    first, second = extract_page_texts(pdf)
    assert (first.endswith("NAME PEN Luger 4"), second.startswith("Last")) == (True, True)
    assert find_overlapping_text(pypdfium2.PdfDocument(pdf)[0]) == []


def test_the_sheet_blocks_work_in_a_custom_export():
    blocks = [
        'title("List")',
        "contents()",
        'heading("Guns")',
        'weapons(weapons, ["pen"])',
        "chart(weapons)",
        "index()",
    ]
    write_text_file("templates/list.typ.j2", "\n".join(f"{{{{ pages.{block} }}}}" for block in blocks))
    assert extract_page_texts(make_book(make_weapon_row()).render("list")["list.pdf"]) == [
        "List Contents Guns 2",
        "Guns NAME PEN Luger 4 Luger (HG) 56 Luger 2",
    ]
