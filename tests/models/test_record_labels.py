"""The text in a record comes from the labels table."""

import csv

import pytest

from madminute.config.labels import LABELS_DIRECTORY, Labels, load_labels
from madminute_schemas.notation.vocabularies import FEEDS, LOADERS, TYPES
from support.direct_rules import derive_record
from support.factories import BOW, KNIFE, UZI, make_weapon_row


class MarkedLabels(Labels):
    """Wraps each formatted English label in «»."""

    def format(self, key, /, **values):
        return f"«{load_labels().format(key, **values)}»"


@pytest.mark.parametrize("feed", FEEDS.labels)
@pytest.mark.parametrize("crew", ["1", "2"])
def test_reload_steps_drills_and_modes_are_labels(feed, crew):
    record = derive_record(make_weapon_row(UZI, Feed=feed, Crew=crew, Clip="5", Burst="3"), labels=MarkedLabels({}))
    drills = record["mad_minute"]["variants"]
    texts = [step["step"] for reload in record["reload"] or () for step in reload["steps"]]
    texts += [text for drill in drills for text in (drill["label"], *drill["used"], *drill["changes"]) if text]
    texts += [mode["label"] for mode in record["penalties"]] + [record["penalties"][1]["printed"][1]]
    texts += [*filter(None, record["words"].values()), *record["ranges"]["counted"], record["ranges"]["column"]]
    assert [text for text in texts if not text.startswith("«")] == []
    assert "«" not in str(record["origins"])


@pytest.mark.parametrize("loader", LOADERS.labels)
def test_every_loader_has_its_labels(loader):
    row = make_weapon_row(ACT="DA", CAP="6", Feed="break" if loader == "pair" else "swing-out", Loader=loader)
    assert derive_record(row, labels=MarkedLabels({}))["reload"][0]["steps"][1]["step"].startswith("«")


@pytest.mark.parametrize("row", [BOW, KNIFE], ids=["bow", "knife"])
def test_handling_modifiers_are_labels(row):
    assert {name[0] for name in derive_record(row, labels=MarkedLabels({}))["handling"]["attacks"]} == {"«"}


def test_by_shot_and_the_default_section_title_are_labels():
    record = derive_record(make_weapon_row(Type="SHG", CAL="12ga"), labels=MarkedLabels({}))
    assert (record["pen"], record["printed"]["pen"], record["section_title"]) == ("by shot", "«by shot»", "«Shotguns»")
    assert all(f"section_title.{code}" in load_labels() for code in TYPES.labels)


def test_no_label_is_defined_twice():
    tables = (path.read_text(encoding="utf-8").splitlines() for path in (LABELS_DIRECTORY / "en").glob("*.csv"))
    keys = [row["Label"] for lines in tables for row in csv.DictReader(lines)]
    assert [key for key in set(keys) if keys.count(key) > 1] == []
