"""Curly quotation marks."""

import pytest

from madminute.config.labels import load_labels
from madminute.prose.smart_quotes import apply_smart_quotes


@pytest.mark.parametrize(
    "expected",
    [
        "“Hands up,” he said. It’s the ‘Peacemaker’.",
        "The Winchester ’73 of the ’90s, and the soldiers’ guns.",
        "“He said ‘no’” (“twice”), and—“Wait—” she fired.",
        "The “Model 29” and the ‘Mk 2’.",
        "The ‘45’ and the M16’s sights.",
    ],
)
def test_quotation_marks_and_apostrophes_curl(expected):
    assert apply_smart_quotes(expected.translate(str.maketrans("“”‘’", "\"\"''")), load_labels()) == expected


@pytest.mark.parametrize(
    "expected",
    [
        'A 6" barrel, or a 7½" one.',
        "He stood 6'2\" beside a 5'x3' target, 10' away, with a 4'' blade.",
        '“Take the 6" barrel,” he said.',
        '“Take the 4" or the 6" barrel,” he said.',
        'The “Model 29” has a 6" barrel.',
        'A 6" barrel and a “hair” trigger.',
    ],
)
def test_feet_and_inch_marks_stay(expected):
    assert apply_smart_quotes(expected.translate(str.maketrans("“”", '""')), load_labels()) == expected


def test_marks_that_were_typed_curly_stay():
    assert apply_smart_quotes('“Model 29" and 6” and ‘tis', load_labels()) == "“Model 29” and 6” and ‘tis"
