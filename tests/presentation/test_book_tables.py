"""The tables that follow the weapons, and the choice of a weapon table's columns."""

import pytest

from madminute import MadminuteError
from madminute.presentation.book_tables import build_book_tables
from madminute.presentation.table_columns import resolve_columns
from support.card_decks import load_sample_book
from support.factories import get_checked_book


def test_each_table_has_a_cell_under_every_header():
    catalogue = get_checked_book(load_sample_book()).build_catalogue()
    tables = build_book_tables(catalogue, catalogue.labels)
    assert list(tables) == ["ammunition", "accessories", "calibres", "key"]
    for table in tables.values():
        assert {len(row) for row in table.list_rows()} == {len(table.list_headers())}
    assert ["9mmP", "4", "2"] in tables["calibres"].list_rows("abbreviation", "pen", "dc")


def test_headers_resolve_to_view_keys_without_name_or_duplicates():
    columns = resolve_columns(["name", "Accuracy", "nation", "ACC"], ["Nation"])
    assert [(column.header, column.field_key) for column in columns] == [("ACC", "acc"), ("Nation", "extra.Nation")]


def test_an_unknown_header_gets_a_suggestion():
    with pytest.raises(MadminuteError, match="Did you mean Nation"):
        resolve_columns(["Natoin"], ["Nation"])
