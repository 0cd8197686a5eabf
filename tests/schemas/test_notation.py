"""Formatted values parse back unchanged, and no text makes a parser raise."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from madminute.rules.rulebook import build_rules
from madminute.validation.cell_parser import parse_cell
from madminute_schemas.notation.measures import Range, Weight
from madminute_schemas.notation.prices import Price
from madminute_schemas.notation.stats import Capacity, Rate
from madminute_schemas.rule_tables import RULE_TABLES
from madminute_schemas.weapons import COLUMNS


def parse_weapon_cell(key, text, unit=None):
    return parse_cell(COLUMNS[key], text, unit, build_rules(()).calibre_index.find)


def build_decimal_strategy(maximum, places):
    return st.integers(1, maximum * 10**places).map(lambda n: Fraction(n, 10**places))


fractions = st.builds(Fraction, st.integers(1, 60), st.sampled_from([1, 2, 3, 4, 6, 8, 10]))
singles = st.integers(1, 4) | st.builds(Fraction, st.just(1), st.integers(2, 30))
VALUES = {
    "acc": st.integers(-5, 5),
    "rm": fractions.map(lambda value: -value),
    "dc": fractions,
    "pen": st.integers(0, 100) | st.just("by shot"),
    "cap": st.builds(
        Capacity, st.lists(st.integers(1, 1500), min_size=1, max_size=4, unique=True).map(tuple), st.booleans()
    ),
    "rng": build_decimal_strategy(20_000, 2).map(Range)
    | st.builds(Range, st.none(), build_decimal_strategy(99, 3), st.none() | build_decimal_strategy(99, 3), st.none())
    | st.builds(Range, st.none(), st.none(), build_decimal_strategy(99, 3), st.none())
    | st.builds(Range, st.integers(1000, 9000), minimum=st.integers(1, 999).map(Range), km=st.none(), mi=st.none())
    | st.builds(Range, st.none(), st.integers(1, 9), st.none(), st.integers(1, 999).map(Range)),
    "wt": st.builds(Weight, build_decimal_strategy(9000, 3), build_decimal_strategy(9000, 3)),
    "price": st.builds(
        Price,
        build_decimal_strategy(10**7, 2),
        st.sampled_from([None, "$", "£", "R$", "¢", "GBP", "gold crowns", "kr."]),
        st.just(False),
    )
    | st.integers(1, 239).map(lambda pence: Price(3 + Fraction(pence, 240), "£", is_predecimal=True)),
    "mad_minute": st.lists(st.integers(1, 1800), min_size=1, max_size=3).map(tuple),
    "produced": st.integers(0, 10**9),
}


@pytest.mark.parametrize("key", VALUES)
@given(data=st.data())
def test_formatted_value_parses_back(key, data):
    value = data.draw(VALUES[key])
    assert parse_weapon_cell(key, COLUMNS[key].notation.format_value(value)) == (value, None)


@given(singles.map(Rate) | st.builds(Rate, st.none() | singles, st.integers(1, 40).map(lambda n: 5 * n)))
def test_formatted_rate_parses_back_after_disambiguation(rate):
    printed = COLUMNS["rof"].notation.format_value(rate)
    assert parse_weapon_cell("rof", printed).value.resolve_ambiguity(is_automatic=rate.auto is not None) == rate


TEXT_FRAGMENTS = [
    *"0123456789/,.-+ *†()[]$£€½⅙¹²−—×x:;'#\n\u00a0٣",
    "kg",
    "lb",
    "oz",
    "m",
    "yd",
    "km",
    "mi",
    " or ",
    "Feb",
    "2026",
    "ROF",
]


FUZZED_COLUMNS = [
    *COLUMNS.values(),
    *(
        column
        for kind in RULE_TABLES[2:]
        for column in kind.columns.values()
        if column.key in ("rof", "rifle", "aliases")
    ),
]


@given(
    st.lists(st.sampled_from(TEXT_FRAGMENTS), max_size=9).map("".join) | st.text(max_size=12),
    st.sampled_from([None, "kg", "kg/lb", "$", "km"]),
)
def test_any_text_gives_a_problem_or_a_value_that_formats_stably(text, unit):
    find_calibre = build_rules(()).calibre_index.find
    for column in FUZZED_COLUMNS:
        value, problem = parse_cell(column, text, unit, find_calibre)
        assert not (value is not None and problem and problem.severity == "error"), column.header
        if value is not None and column.bounds and column.is_within_bounds(value):
            printed = column.notation.format_value(value)
            assert column.notation.format_value(parse_cell(column, printed, unit, find_calibre).value) == printed


@pytest.mark.parametrize(
    ("key", "raw_value", "printed"),
    [
        ("cap", "10 + 1", "10+1"), ("cap", "8/10+1", "8/10+1"), ("cap", "10,20,50", "10/20/50"),
        ("cap", "10 or 20", "10/20"), ("cap", "20¹", "20"), ("cap", "6*", "6"), ("cap", "30 [2]", "30"),
        ("cap", "6†", "6"), ("cap", "２０", "20"), ("cap", "5\n100", "5/100"), ("wt", "1.200 g", "1.2kg/2.75lb"),
        ("cap", "1,000", "1000"), ("cap", "6/8/10", "6/8/10"), ("wt", "11¼ lb", "5.1kg/11.25lb"),
        ("wt", "7 kg (15.4 lb)", "7kg/15.4lb"), ("wt", "72.5 pounds", "32.9kg/72.5lb"),
        ("wt", "8,4\u00a0kg", "8.4kg/18.5lb"), ("wt", "1kg", "1kg/2.25lb"), ("wt", "3kg", "3kg/6.5lb"),
        ("wt", "0.45kg", "0.45kg/1lb"), ("wt", "0.23kg", "0.23kg/0.5lb"), ("wt", "0.3kg", "0.3kg/0.66lb"),
        ("rpm", "600 rounds/min", "600"), ("wt", "4 KG", "4kg/9lb"), ("wt", "500 g", "0.5kg/1lb"),
        ("wt", "2 lb 4 oz", "1kg/2.25lb"),
        ("rng", "1,500 yd", "1,500m/yd"), ("rng", "1.500 m", "1,500m/yd"), ("rng", "1km", "1km"),
        ("rng", "1.2 mi", "1.2mi"), ("rng", "100", "100m/yd"), ("price", "£1 200", "£1,200"),
        ("price", "1.200 €", "€1,200"), ("price", "5,50 €", "€5.50"), ("price", "USD 15", "15 USD"),
        ("price", "$1,200.50", "$1,200.50"), ("price", "200cr", "200 cr"), ("rm", "−½", "-1/2"),
        ("rm", "-0,5", "-1/2"), ("rm", "-0.333333333333333", "-1/3"), ("acc", "2", "+2"), ("acc", "–1", "-1"),
        ("dc", "1/6", "⅙"), ("dc", "0.1667", "⅙"), ("dc", "1½", "1½"), ("pen", "*", "by shot"), ("rof", "0.25", "1/4"),
        ("rof", "1/2/20", "½/20"), ("rof", "2 / 20", "2/20"), ("produced", "1.5 million", "1,500,000"),
        ("type", "Sub Machine Gun (SMG)", "SMG"), ("act", "self loading", "SL"),
        ("features", "Heavy; Compensator", "compensator, heavy"),
    ],
)  # fmt: skip
def test_spelling_is_normalized(key, raw_value, printed):
    value, problem = parse_weapon_cell(key, raw_value)
    assert (COLUMNS[key].notation.format_value(value), problem) == (printed, None)


@pytest.mark.parametrize("raw_value", ["-", "--", "—", "n/a", "N/A", " ", "\u00a0"])
def test_blank_spellings(raw_value):
    assert parse_weapon_cell("rm", raw_value) == (None, None)


@pytest.mark.parametrize(
    ("key", "raw_value"),
    [
        ("wt", "1,250 kg"), ("wt", "3 stone"), ("rng", "100m/110yd"), ("rng", "30 ft"), ("rng", "100-50"),
        ("price", "1.2k"), ("price", "$100-200"), ("price", "about 500"), ("pen", "4/2"), ("dc", "4/2"), ("dc", "2d6"),
        ("cap", "8+2"), ("cap", "1,200"), ("acc", "1.5"), ("rof", "1.5"), ("pen", "9" * 5000),
        ("override", "stiff trigger"),
        ("wt", "4/9lb"), ("price", "$750\n900"), ("price", "Â£750"), ("price", "œ750"), ("rpm", "6.00E+02"),
    ],
    ids=lambda parameter: parameter[:12],
)  # fmt: skip
def test_ambiguous_text_is_unreadable(key, raw_value):
    assert parse_weapon_cell(key, raw_value).problem.code == "unreadable-value"


@pytest.mark.parametrize(
    ("key", "date", "printed"),
    [
        ("rof", "2026-02-20", "2/20"), ("rof", "20-Feb", "2/20"), ("rof", "Feb-40", "2/40"),
        ("rof", "02/20/26", "2/20"), ("rof", "20.02.2026", "2/20"), ("rof", "2026-01-02 00:00:00", "1/2"),
        ("dc", "01-Feb", "½"), ("dc", "2026-06-01", "⅙"), ("cal", "30-Jun", ".30-06"),
    ],
)  # fmt: skip
def test_date_with_one_valid_input_is_restored_with_a_warning(key, date, printed):
    value, problem = parse_weapon_cell(key, date)
    assert (COLUMNS[key].notation.format_value(value), problem.code) == (printed, "date-restored")


@pytest.mark.parametrize(
    ("key", "date", "candidates"),
    [
        ("rof", "2040-02-01", ["1/2", "2/40"]),
        ("cap", "2010-06-08", ["6/8/10", "8/6/10"]),
        ("cap", "06/08/10", ["6/8/10"]),
        ("cap", "10/20/2026", ["10/20", "20/10"]),
        ("wt", "2026-05-03", ["3/5", "5/3"]),
        ("price", "2026-05-03", ["3/5"]),
    ],
)
def test_ambiguous_date_is_an_error_that_lists_the_candidates(key, date, candidates):
    value, problem = parse_weapon_cell(key, date)
    assert (value, problem.code) == (None, "date-damaged")
    assert all(candidate in problem.message for candidate in candidates)
