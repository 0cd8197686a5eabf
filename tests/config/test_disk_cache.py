import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from madminute.config.disk_cache import DiskCache
from madminute.images import preparation
from support.factories import make_book, make_weapon_row


@pytest.fixture(autouse=True)
def cache_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("MADMINUTE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def render_cards():
    return make_book(make_weapon_row(Image="art.jpg")).render("cards")["cards.pdf"]


def test_output_is_identical_with_an_empty_warm_corrupt_or_unwritable_cache(cache_directory):
    Image.radial_gradient("L").save("art.jpg")
    expected = render_cards()
    assert render_cards() == expected
    entries = list(cache_directory.iterdir())
    assert entries
    for entry in entries:
        entry.write_bytes(entry.read_bytes()[:-1] + b"?")
    assert render_cards() == expected
    shutil.rmtree(cache_directory)
    cache_directory.write_text("A file is in the way, so nothing can be written.")
    assert render_cards() == expected


def test_an_image_is_decoded_once_regardless_of_name_or_mtime(monkeypatch):
    Image.radial_gradient("L").save("first.jpg")
    first = make_book(make_weapon_row(Image="first.jpg")).render("cards")["cards.pdf"]
    shutil.copyfile("first.jpg", "art.jpg")
    monkeypatch.delattr(preparation, "decode_image")
    monkeypatch.delattr(preparation, "validate_raster_image")
    assert render_cards() == first


def test_new_content_with_the_same_name_and_mtime_is_printed():
    Image.new("RGB", (9, 9), "red").save("art.jpg")
    before, stat_result = render_cards(), os.stat("art.jpg")
    Image.new("RGB", (9, 9), "blue").save("new.jpg")
    os.utime("new.jpg", ns=(stat_result.st_atime_ns, stat_result.st_mtime_ns))
    os.replace("new.jpg", "art.jpg")
    assert render_cards() != before


def test_an_image_replaced_after_validation_is_not_cached_under_the_old_digest(monkeypatch):
    Image.new("RGB", (9, 9), "red").save("art.jpg")
    original_data, read_bytes = Path("art.jpg").read_bytes(), Path.read_bytes
    book = make_book(make_weapon_row(Image="art.jpg"))
    preparation.validate_image_file(Path("art.jpg").resolve())

    def replace_and_read_bytes(path):
        if path.name == "art.jpg":
            Image.new("RGB", (90, 90), "blue").save(path)
        return read_bytes(path)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", replace_and_read_bytes)
        replaced_pdf = book.render("cards")["cards.pdf"]
    Path("art.jpg").write_bytes(original_data)
    assert render_cards() != replaced_pdf


def test_a_second_build_in_one_process_does_not_read_an_unchanged_image(monkeypatch):
    Image.radial_gradient("L").save("art.jpg")
    make_book(make_weapon_row(Image="art.jpg")).build("cards")
    read_names, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read_names.append(path.name) or read_bytes(path))
    make_book(make_weapon_row(Image="art.jpg", ACC="+2")).build("cards")
    assert read_names and "art.jpg" not in read_names


def test_least_recently_used_entries_are_evicted_at_max_bytes(cache_directory):
    disk_cache = DiskCache(".entry", max_bytes=100_000)
    disk_cache.write("in use", b"kept")
    (cache_directory / "letter.txt").write_text("Not the cache's.")
    for number in range(40):
        for entry in cache_directory.iterdir():
            os.utime(entry, (0, entry.stat().st_mtime - 10))
        assert disk_cache.read("in use") == b"kept"
        disk_cache.write(str(number), bytes(10_000))
        assert sum(entry.stat().st_size for entry in cache_directory.iterdir()) <= 100_000
    assert (disk_cache.read("0"), disk_cache.read("39")) == (None, bytes(10_000))
    assert (cache_directory / "letter.txt").exists()
