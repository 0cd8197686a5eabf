"""The content of a weapon's entry."""

import re

import pypdfium2
import pytest

import madminute
from madminute.config.labels import load_labels
from madminute.presentation.weapon_view import build_weapon_view
from madminute.prose.smart_quotes import apply_smart_quotes
from support.book_pdfs import (
    capture_error_findings,
    extract_pdf_text,
    read_bookmarks,
    render_book_pdf,
    write_solid_image,
)
from support.factories import (
    KNIFE,
    SPECIAL_CHARACTERS,
    UZI,
    extract_page_texts,
    get_checked_book,
    make_book,
    make_weapon_row,
    write_text_file,
)
from support.shared_books import enter_temporary_directory, load_sample, render_sample_pdf

CODE_LIKE_TEXT = "#panic() $x$ <script>alert(1)</script> {{ 1 + 1 }} #read(“/design.json”) @ref"
LONG_LUGER = {"Name": "Long Luger", "Based on": "Luger", "CAP": "32"}
MUSKET = make_weapon_row(Name="Brown Bess", Type="MZL", ACT="SS", ACC="0", CAL=".75 ball", CAP="1", Feed="") | {
    "Fires as": "rifle"
}


@pytest.fixture(scope="module")
def pdf(tmp_path_factory):
    with enter_temporary_directory(tmp_path_factory):
        write_text_file("rules/loads.csv", "Ammunition,Calibre,PEN,DC,Price\nHollow point,9mmP,2,,$30\n")
        write_text_file("rules/accessories.csv", "Accessory,ACC,Notes\nGrip,+1,Chequered\n")
        write_text_file("rules/calibres.csv", "Calibre,PEN,DC\n.75 ball,4,5\n")
        return render_book_pdf(
            LONG_LUGER,
            make_weapon_row(Name="Other", Notes="Very **plain**.", Nation="Germany", Checked="Not yet"),
            make_weapon_row(),
            make_weapon_row(Name="Whisper", Description='A **fine** "gun".\nIts 4" barrel.', Notes="Minus 5 to hear."),
            make_weapon_row(Name="Echo", Description="It is *loud*. Very.", Notes="It is loud."),
            make_weapon_row(Name=SPECIAL_CHARACTERS, Description=CODE_LIKE_TEXT),
            make_weapon_row(Name="Gripped", Fitted="Grip"),
            {"Name": "Bare", "Based on": "Gripped", "Fitted": "-", "CAL": ".45ACP", "Lethal": "no"},
            UZI,
            KNIFE,
            make_weapon_row(KNIFE, Name="Cosh", DC="2", Lethal="no", Price="1,250,000 Eurodollars"),
            MUSKET,
            book_details=["nation"],
        )


@pytest.fixture(scope="module")
def text(pdf):
    return extract_pdf_text(pdf)


def test_an_entry_has_its_stats_with_both_halves_of_rof_and_expands_its_codes(text):
    assert "ACC +1 PEN 4 DC 2 ROF 2 an Action AUTO 20 a Round RM -1/2 CAP 20/25/32 MAD MINUTE 200/175/224" in text
    assert "REL Average (A) CON Jacket (J) AV Common (C)" in text
    assert "RELOAD 2 Actions, box magazine" in text


def test_a_blank_stat_is_omitted(text):
    assert "ACC +1 PEN 1 DC 1 WT 1kg/2.25lb" in text


def test_lethality_and_a_long_price_are_each_printed_once(text):
    entry = text.partition("Cosh MELEE")[2].partition("ATTACKING")[0]
    assert "DC 2 non-lethal" in entry and "LETHAL" not in entry and entry.count("1,250,000 Eurodollars") == 1


def test_a_muzzle_loader_says_what_is_rushed_and_what_rushing_costs(text):
    entry = text.partition("Brown Bess MUZZLE-LOADER")[2].partition("Tables")[0]
    assert "ACC 0 PEN 4 DC 5" in entry and "MAD MINUTE 4 rushed" in entry and "RELOAD 12 Actions, rushed" in entry
    assert "RUSHED LOADING ACC -1, PEN 3, REL B" in entry and "CAREFUL LOADING 24 Actions" in entry
    assert "$1,200 4 (rushed)" in text


def test_the_description_is_markdown_and_the_notes_are_plain_text(text):
    assert 'A fine “gun”. Its 4" barrel.' in text and "Very **plain**." in text


def test_notes_follow_a_description_unless_it_contains_them(text):
    assert "NOTES Minus 5 to hear." in text and text.count("It is loud") == 1


def test_code_in_prose_or_a_name_is_printed_verbatim(text):
    assert CODE_LIKE_TEXT in text and SPECIAL_CHARACTERS in text


def test_a_variant_has_only_its_differences_under_its_base(pdf, text):
    assert [title for _, title, _ in read_bookmarks(pdf)][1:5] == ["Handguns", "Other", "Luger", "Long Luger"]
    assert re.search(r"Long Luger As the Luger, except for: CAP 32 MAD MINUTE 72 OTHER MAD MINUTES [^A-Z]*Unf", text)


def test_a_variant_lists_changed_and_removed_rules(text):
    entry = text.partition("As the Gripped, except for:")[2].partition("Uzi")[0]
    assert "It has no special loads or fitted accessories." in entry and "none" not in entry
    assert entry.lower().count("lethal") == 1
    assert "TO HIT, ACC COUNTED ≤1: 9" in entry and "RELOAD" not in entry


def test_a_variant_without_automatic_fire_says_so_in_a_sentence():
    civilian = {"Name": "Civilian", "Based on": "Uzi", "ACT": "SL", "RM": "-", "RPM": "-", "Burst": "-"}
    text = extract_pdf_text(render_book_pdf(UZI | {"Burst": "3"}, civilian))
    entry = text.partition("As the Uzi, except for:")[2].partition("Tables")[0]
    assert "It has no automatic fire or Controlled Bursts." in entry and "none" not in entry


def test_a_burst_and_a_variants_fitted_weapon_are_printed_once():
    burst_only = UZI | {"Burst": "3", "Features": "burst-only", "RPM": ""}
    bayonet = make_weapon_row(KNIFE, Name="Bayonet", Features="integral")
    variant = {"Name": "Armed", "Based on": "Uzi", "Fitted": "Bayonet"}
    entries = extract_pdf_text(render_book_pdf(burst_only, variant, bayonet)).partition("Uzi SUBMACHINE")[2]
    entries = entries.partition("Tables")[0]
    assert (entries.count("BURST 3"), entries.upper().count("BAYONET")) == (1, 1)


def test_a_variant_states_each_change_once():
    weapons = [
        UZI | {"Fitted": "Bayonet"},
        make_weapon_row(KNIFE, Name="Bayonet", Features="integral"),
        {"Name": "Second", "Based on": "Uzi", "Burst": "3", "Features": "burst-only"},
        {"Name": "Third", "Based on": "Second", "Burst": "-", "Features": "-", "RPM": "600", "Fitted": "-"},
    ]
    text = extract_pdf_text(render_book_pdf(*weapons)).partition("As the Uzi, except for:")[2]
    second, _, third = text.partition("Tables")[0].partition("As the Second, except for:")
    assert second.count("BURST 3") == 1 and "no Long Burst" in second and "automatic fire" not in second
    assert "It has no Controlled Bursts. It is not fitted with the Bayonet." in third and "AUTO 20" in third


def test_loads_and_accessories_are_in_the_entry_and_in_tables(text):
    assert "SPECIAL LOADS Hollow point (PEN 2, DC 2)" in text and "FITTED Grip (+1 to hit)" in text
    assert "Hollow point 2 $30 9mmP" in text and "Grip +1 Chequered" in text


def test_custom_columns_print_only_if_the_settings_name_them(text):
    assert "NATION Germany" in text and "Not yet" not in text
    with pytest.raises(madminute.MadminuteError, match="Did you mean Nation"):
        render_book_pdf(make_weapon_row(Nation="Germany"), book_details=["Natoin"])


def normalize_for_search(text):
    """Remove the differences that typesetting makes: case, spaces, hyphenation and curly quotes."""
    return re.sub("[\\s\ufffe\x02\xad-]", "", apply_smart_quotes(text, load_labels())).casefold()


def list_rule_texts(view):
    texts = [f"{line.label} {line.text}" for line in view.special_rules.lines]
    for group in view.rule_groups:
        texts += [f"{group.title} {group.summary}", *(() if group is view.loads else group.remarks)]
    return texts


def test_every_entry_in_the_sample_has_every_rule_in_its_view():
    catalogue, pdf = get_checked_book(load_sample()).build_catalogue(), render_sample_pdf("book")
    views = {weapon.name: build_weapon_view(weapon, catalogue.labels) for weapon in catalogue.weapons}
    pages = [normalize_for_search(page) for page in extract_page_texts(pdf)]
    bookmarks = [(title, page) for _, title, page in read_bookmarks(pdf) if title in views or title == "Tables"]
    # Each entry runs from its heading, which its kind or "As the" follows, to the next entry's heading.
    offsets = []
    for name, page in bookmarks:
        suffix = f"({re.escape(normalize_for_search(views[name].kind))}|asthe)" if name in views else ""
        heading = re.search(re.escape(normalize_for_search(name)) + suffix, pages[page - 1])
        offsets.append(sum(map(len, pages[: page - 1])) + heading.start())
    text = "".join(pages)
    entries = {name: text[start:end] for (name, _), start, end in zip(bookmarks, offsets, offsets[1:], strict=False)}
    assert entries.keys() == views.keys()

    for weapon in catalogue.weapons:
        view, expected = views[weapon.name], list_rule_texts(views[weapon.name])
        if weapon.based_on:
            inherited = list_rule_texts(views[catalogue.records[weapon.based_on].name])
            expected = [rule for rule in expected if rule not in inherited]
        assert [rule for rule in expected if normalize_for_search(rule) not in entries[weapon.name]] == []
        if view.called_shots:
            labels, values = zip(*((line.label, line.text) for line in view.called_shots.lines), strict=True)
            table = " ".join([view.called_shots.title, "Target", *labels, "Modifier", *values])
            assert text[offsets[-1] :].count(normalize_for_search(table)) == 1


def count_drawn_images(pdf):
    """Return the number of images between the contents and the end."""
    page_objects = (page_object for page in list(pypdfium2.PdfDocument(pdf))[4:] for page_object in page.get_objects())
    return sum(isinstance(page_object, pypdfium2.PdfImage) for page_object in page_objects)


def test_a_variant_under_its_base_has_an_image_only_if_it_is_not_inherited():
    pdf = render_book_pdf(
        make_weapon_row(Image=write_solid_image("luger.png", 300, 100), Section="A"),
        LONG_LUGER,
        make_weapon_row(Name="Mauser", Image="luger.png", Section="B"),
        {"Name": "Long Mauser", "Based on": "Mauser", "Image": write_solid_image("long.png", 400, 100)},
    )
    # Two openers, two bases and the Long Mauser.
    assert count_drawn_images(pdf) == 5


def test_a_variant_apart_from_its_base_has_a_full_entry_that_refers_to_it():
    weapons = make_weapon_row(Section="Short"), LONG_LUGER | {"Section": "Long"}
    text = extract_pdf_text(render_book_pdf(*weapons))
    assert "ACC +1 PEN 4 DC 2 ROF 2 an Action CAP 32" in text and "BASED ON Luger, page 5" in text
    assert re.search("BASED ON Luger [^,]", extract_pdf_text(render_book_pdf(*weapons, filters={"sections": ["Long"]})))


@pytest.mark.parametrize("setting", ["[book]\ndetails", "[cards]\ndetails", "[sheets]\ncolumns"])
def test_a_misspelt_column_in_the_settings_is_found_without_building(setting):
    write_text_file("madminute.toml", f'{setting} = ["Natoin"]')
    findings = make_book(make_weapon_row(Nation="Germany")).findings
    assert [(finding.file, finding.code) for finding in findings] == [("madminute.toml", "bad-setting")]


@pytest.mark.parametrize(("layout", "size"), [("spacious", "a4"), ("spacious", "a5"), ("compact", "a4")])
def test_an_image_of_any_shape_prints_with_the_name_and_the_stats(layout, size):
    shapes = {"Tall": (60, 200), "Medium": (150, 100), "Wide": (400, 60)}
    weapons = [
        make_weapon_row(Name=name, Image=write_solid_image(f"{name}.png", *shape)) for name, shape in shapes.items()
    ]
    pdf = render_book_pdf(*weapons, book_layout=layout, book_size=size)
    # The opener has one too.
    assert count_drawn_images(pdf) == len(shapes) + 1
    text = extract_pdf_text(pdf)
    assert all(f"{name} HANDGUN" in text for name in shapes) and text.count("ACC +1 PEN 4") == len(shapes)


def test_a_problem_in_a_description_is_reported_at_its_cell():
    weapons = make_weapon_row(Description="![A gun](lost.png)"), make_weapon_row(Name="Other", Description="A 銃.")
    assert capture_error_findings(render_book_pdf, *weapons) == [
        ("weapons.csv", "R2", "bad-image"),
        ("weapons.csv", "R3", "missing-character"),
    ]


def test_a_section_title_that_overflows_is_reported_at_its_cell():
    weapons = make_weapon_row(Section="Short"), make_weapon_row(Name="Other", Section="WWWW " * 38 + "W")
    assert capture_error_findings(render_book_pdf, *weapons, book_size="a5", theme="dossier") == [
        ("weapons.csv", "R3", "does-not-fit")
    ]
