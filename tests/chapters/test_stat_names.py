import pytest

from madminute.chapters.stat_names import KEYS_BY_TERM, has_stat_name


@pytest.mark.parametrize("term", KEYS_BY_TERM)
def test_term_is_found_in_any_case_and_spacing(term):
    for spelling in (term, term.title(), term.upper(), term.replace(" ", " \n"), f"_{term}_"):
        assert has_stat_name(f"Its {spelling} is 4.")


@pytest.mark.parametrize(
    ("text", "expected"), [("DC 4", True), ("a pen", False), ("OPEN sights", False), ("a firearm", False)]
)
def test_abbreviation_must_be_an_uppercase_word(text, expected):
    assert has_stat_name(text) is expected
