"""A build compiles only the sources that have changed."""

import shutil
from pathlib import Path

import pytest

import madminute
from madminute.renderers.typst import compiler
from madminute.renderers.typst.fonts import find_built_in_font
from madminute.renderers.typst.process_pool import WorkerPool
from support.factories import extract_page_texts, make_book, make_weapon_row, write_text_file


@pytest.fixture(autouse=True)
def _use_empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("MADMINUTE_CACHE", str(tmp_path / ".cache"))


@pytest.fixture
def jobs(monkeypatch):
    """The jobs that were sent to a worker process."""
    jobs, run_job = [], WorkerPool.run_job
    monkeypatch.setattr(WorkerPool, "run_job", lambda pool, job: jobs.append(job) or run_job(pool, job))
    return jobs


def render_cards(*weapons, **changes):
    return make_book(*weapons or [make_weapon_row()]).render("cards", **changes)["cards.pdf"]


def test_unchanged_book_is_not_recompiled(jobs):
    outputs = "book,sheets,rules,cards,png"
    first = make_book(make_weapon_row()).render(outputs)
    assert jobs
    jobs.clear()
    assert make_book(make_weapon_row()).render(outputs) == first
    assert not jobs


def test_edit_recompiles_one_chunk_and_matches_an_uncached_build(jobs):
    weapons = [make_weapon_row(Name=f"Gun {number}") for number in range(60)]
    render_cards(*weapons)
    assert len(jobs) == 3
    weapons[30]["Price"] = "$777"
    edited = render_cards(*weapons)
    assert len(jobs) == 4
    assert "$777" in "".join(extract_page_texts(edited))
    shutil.rmtree(".cache")
    assert render_cards(*weapons) == edited


def test_changed_colour_invalidates_the_cache():
    before = render_cards()
    write_text_file("madminute.toml", '[colours]\nband = "#004400"')
    assert render_cards() != before


def test_changed_font_file_invalidates_the_cache():
    write_text_file("madminute.toml", "")
    Path("fonts").mkdir()
    write_text_file("templates/card_front.typ.j2", "{{ weapon.name }}")
    shutil.copyfile(find_built_in_font("Source Sans Pro", "Regular"), "fonts/SourceSansPro-Regular.ttf")
    before = render_cards()
    shutil.copyfile(find_built_in_font("Source Sans Pro", "Bold"), "fonts/SourceSansPro-Regular.ttf")
    assert render_cards() != before


def test_changed_typst_library_invalidates_the_cache(monkeypatch, tmp_path):
    render_cards()
    for directory_name in ("typst", "silhouettes"):
        shutil.copytree(compiler.BUILT_IN_DIRECTORY / directory_name, tmp_path / "release" / directory_name)
    with (tmp_path / "release/typst/library.typ").open("a", encoding="utf-8") as library:
        library.write("#let previous-setup = setup\n")
        library.write("#let setup(body) = { set page(foreground: [New release]); previous-setup(body) }\n")
    monkeypatch.setattr(compiler, "BUILT_IN_DIRECTORY", tmp_path / "release")
    assert "New release" in extract_page_texts(render_cards())[0]


def test_cached_overflow_is_reported_again(jobs):
    write_text_file("templates/card_front.typ.j2", "#lorem(400)")
    for _ in range(2):
        jobs.clear()
        with pytest.raises(madminute.DataError) as raised:
            render_cards()
        assert [finding.code for finding in raised.value.findings] == ["does-not-fit"]
    assert not jobs
