"""The labels table: shipped languages, a project's labels files, plurals and number formats."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest
from babel import localedata

import madminute
from madminute.config.labels import create_labels, load_built_in_texts
from madminute.config.languages import LANGUAGES
from madminute.prose.smart_quotes import apply_smart_quotes
from madminute.readers.label_files import check_label_text
from madminute.renderers.documents.index_sorting import compute_index_sort_key
from support.factories import (
    LUGER,
    export_weapons,
    list_cells_and_codes,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)


def load_project(*weapons, language="en"):
    write_text_file("madminute.toml", f'language = "{language}"\n')
    write_spreadsheet("raw/weapons.csv", make_grid(*weapons or [LUGER]))
    return madminute.load()


def load_shipped_labels(language):
    return create_labels(load_built_in_texts(language), language, "both")


@pytest.mark.parametrize("language", ["fr", "de"])
def test_shipped_language_has_every_label_with_its_placeholders(language):
    texts = {key: text for key, text in load_built_in_texts(language).items() if not key.startswith("text:")}
    assert texts.keys() == load_built_in_texts("en").keys()
    assert [problem for key, text in texts.items() for problem in check_label_text(key, text)] == []
    assert load_project(language=language).findings == []


def test_babel_has_every_accepted_language():
    assert [language for language in LANGUAGES if not localedata.exists(language)] == []


@pytest.mark.parametrize(
    ("language", "price", "expected_price", "expected_weight"),
    [
        ("en", "$1,200.50", "$1,200.50", "1kg/2.25lb"),
        ("fr", "$1,200.50", "1\xa0200,50\xa0$", "1kg/2,25lb"),
        ("de", "€1,200", "1.200\xa0€", "1kg/2,25lb"),
        ("de", "1,200 EUR", "1.200 EUR", "1kg/2,25lb"),
        ("de", "£1,003 10s", "£1.003 10s", "1kg/2,25lb"),
        ("pt-BR", "R$1,200", "R$\xa01.200", "1kg/2,25lb"),
    ],
)
def test_numbers_and_prices_follow_the_language(language, price, expected_price, expected_weight):
    [weapon] = export_weapons(load_project(make_weapon_row(Price=price, CAL=".45ACP"), language=language))
    assert [weapon["printed"][key] for key in ("price", "wt", "cal")] == [expected_price, expected_weight, ".45ACP"]
    assert weapon["wt"] == {"kg": 1, "lb": 2.25}


def test_count_selects_the_plural_form_of_the_language():
    labels = create_labels({"actions.one": "akcja", "actions.few": "akcje", "actions.other": "akcji"}, "pl", "both")
    forms = [labels.format("actions", count=count) for count in (1, 2, 5, "1\xa0022", "2/3")]
    assert forms == ["akcja", "akcje", "akcji", "akcje", "akcji"]


@pytest.mark.parametrize(
    ("language", "expected"), [("de", '„Halt“, l’arme, 6" lang'), ("fr", '«\xa0Halt\xa0», l’arme, 6" lang')]
)
def test_quotation_marks_follow_the_language(language, expected):
    assert apply_smart_quotes('"Halt", l\'arme, 6" lang', load_shipped_labels(language)) == expected


@pytest.mark.parametrize(
    ("language", "expected"),
    [("de", ["Äxte", "Bogen", "Zwille"]), ("sv", ["Bogen", "Zwille", "Äxte"]), ("es", ["Nuez", "Ñandú", "Obús"])],
)
def test_index_order_follows_the_language(language, expected):
    assert sorted(expected[1:] + expected[:1], key=lambda name: compute_index_sort_key(name, language)) == expected


@pytest.mark.parametrize(
    ("file_name", "options"),
    [("en.csv", {}), ("en.csv", {"delimiter": ";", "encoding": "utf-8-sig"}), ("EN.xlsx", {})],
)
def test_project_rewords_a_label(file_name, options):
    rows = [["Ours, revised"], ["Label", "Original", "Text"], ["weapons.type.HG", "", "Sidearm, small"]]
    rows.append(["text", "Close", "Near"])
    write_spreadsheet(f"labels/{file_name}", rows, **options)
    book = load_project()
    [weapon] = export_weapons(book)
    assert (book.findings, weapon["words"]["type"]) == ([], "Sidearm, small")
    assert weapon["ranges"]["bands"][1]["band"] == "Near"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([["card.number", "No. {numéro}"]], ("B2", "bad-label")),
        ([["card.number", "No. {number"]], ("B2", "bad-label")),
        ([["card.firing", "#NAME?"]], ("B2", "bad-label")),
        ([["card.firing", "a"], ["card.firing", "b"]], ("B3", "bad-label")),
        ([["card.number", "No."]], ("B2", "missing-placeholder")),
        ([["card.numbr", "No."]], ("A2", "unknown-label")),
    ],
)
def test_invalid_row_has_a_finding_at_its_cell(rows, expected):
    write_spreadsheet("labels/fr.csv", [["Label", "Text"], *rows])
    assert list_cells_and_codes(load_project()) == [expected]


def test_copied_labels_add_a_language():
    load_project()
    assert run_cli("copy", "labels", "pl").exit_code == 0
    with Path("labels/pl.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert {"actions.few", "actions.many"} <= {row[0] for row in rows}
    assert {finding.code for finding in madminute.load(language="pl").findings} >= {"missing-label"}

    filled_rows = [[label, original, original] for label, original, *_ in rows]
    write_spreadsheet("labels/pl.csv", [header, *filled_rows])
    [finding] = madminute.load(language="pl").findings
    assert finding.message.startswith("The Name column has no translation")
    assert run_cli("copy", "labels", "pl").exit_code != 0


@pytest.mark.parametrize("language", ["en", "fr"])
def test_unedited_copy_changes_nothing(language):
    expected = load_project(language=language).render("json", "markdown")
    run_cli("copy", "labels")
    book = madminute.load()
    assert (book.findings, book.render("json", "markdown")) == ([], expected)
    assert ("Model-translated" in Path(f"labels/{language}.csv").read_text(encoding="utf-8")) == (language == "fr")


def test_english_build_does_not_import_babel():
    load_project(LUGER | {"Name (fr)": "Le Luger"})
    code = "import sys, madminute; madminute.load().render('json'); sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
