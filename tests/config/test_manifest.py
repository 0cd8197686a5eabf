from pathlib import Path

import pytest

from madminute.config.manifest import MANIFEST_FILE, ManifestEntry, encode_manifest, list_manifest_paths

ENTRY = ManifestEntry("png", "0", "0")


def test_a_manifest_is_sorted_and_accepts_a_bom_and_crlf():
    manifest = encode_manifest({"png/a.png": ENTRY, "b.md": ENTRY})
    assert manifest == encode_manifest({"b.md": ENTRY, "png/a.png": ENTRY})
    Path(MANIFEST_FILE).write_bytes(b"\xef\xbb\xbf" + manifest.replace(b"\n", b"\r\n"))
    assert list_manifest_paths(Path()) == {Path("png/a.png"), Path("b.md")}


@pytest.mark.parametrize("data", [None, b"", b"<<<<<<< HEAD", b"[]", b"\xff", b'{"format":1,"files":{"a":1}}'])
def test_a_missing_or_corrupt_manifest_is_empty(data):
    if data is not None:
        Path(MANIFEST_FILE).write_bytes(data)
    assert list_manifest_paths(Path()) == set()


@pytest.mark.parametrize("name", ["../a", "/a", "png/../../a", "png/.. /a", "..\\a", "C:a", "", "a\0"])
def test_an_entry_outside_the_directory_on_any_platform_is_ignored(name):
    Path(MANIFEST_FILE).write_bytes(encode_manifest({name: ENTRY, "a": ENTRY}))
    assert list_manifest_paths(Path()) == {Path("a")}
