"""The WT of a variant that adds or removes an accessory."""

from types import SimpleNamespace

import pytest

from madminute.rules.fitted_totals import FittedChange, adjust_weight
from madminute_schemas.notation.measures import format_weight, parse_weight


@pytest.mark.parametrize(
    ("base_weight", "sign", "accessory_weight", "expected"),
    [
        ("3kg", -1, "0.3kg", "2.7kg/6lb"),
        ("3kg", -1, "3kg", "0kg/0lb"),
        ("9lb", 1, "0.7lb", "4.4kg/9.7lb"),
        ("11lb", 1, "0.25lb", "5.11kg/11.25lb"),
        ("3kg", -1, "0.7lb", "2.68kg/6lb"),
        ("4kg/8lb", 1, "1kg/2lb", "5kg/10lb"),
    ],
)
def test_the_total_is_summed_in_the_entered_unit(base_weight, sign, accessory_weight, expected):
    change = FittedChange(SimpleNamespace(wt=parse_weight(accessory_weight)), sign)
    assert format_weight(adjust_weight(parse_weight(base_weight), [change])) == expected
