"""What the text exports have in common."""

import io
import json
import zipfile
from pathlib import Path

from jsonschema import Draft202012Validator

import madminute
from support.factories import SAMPLE_DIRECTORY, make_book, run_cli, write_text_file
from support.weapon_rows import MUSKET
from support.word import read_word_tables, write_word_manuscript


def test_equipment_tables_are_in_json_markdown_and_docx():
    files = madminute.load(SAMPLE_DIRECTORY).render("json", "markdown", "docx")
    export = json.loads(files["weapons.json"])
    Draft202012Validator(json.loads(files["weapons.schema.json"])).validate(export | {"weapons": []})
    word = zipfile.ZipFile(io.BytesIO(files["tables.docx"])).read("word/document.xml").decode()
    rows = [*export["ammunition"], *export["accessories"]]
    assert len(rows) > 5
    for row in rows:
        assert f">{row['name']}<" in word
    assert "| Wadcutter | .38Spl | 1 | 2 |" in files["tables.md"].decode()
    assert "| Bipod | – | +1 |" in files["tables.md"].decode()


def test_tables_say_that_a_muzzle_loaders_mad_minute_is_rushed():
    book = make_book(MUSKET)
    files = book.render("markdown", "docx")
    markers = ["<!-- madminute: table -->", "<!-- /madminute -->"]
    book.sync(write_text_file("chapter.md", "\n".join(markers)), write_word_manuscript("chapter.docx", *markers))
    for markdown in (files["tables.md"].decode(), Path("chapter.md").read_text(encoding="utf-8")):
        assert "| 4 (rushed) |" in markdown
    for document in (io.BytesIO(files["tables.docx"]), "chapter.docx"):
        assert read_word_tables(document)[-1][-1][-1] == "4 (rushed)"
    assert "Careful loading: 24 Actions" in files["tables.md"].decode()
    assert book.proof("chapter.md", "chapter.docx").findings == []


def test_explain_says_that_a_muzzle_loaders_reload_and_mad_minute_are_rushed():
    make_book(MUSKET)
    output = run_cli("explain", "musket", "weapons.csv").stdout
    for text in ("Mad Minute: 4 (rushed)", "Round by Round (rushed)", "12 (rushed)", "Careful loading: 24 Actions"):
        assert text in output
