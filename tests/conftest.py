import gc
import shutil

import pytest
from hypothesis import HealthCheck, settings

from support.factories import require_program

BROWSER_TIMEOUT_MS = 90_000

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=200, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=20_000)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Collect garbage as rarely as the CLI does, and never rescan the imported modules and the collected tests."""
    gc.freeze()
    gc.set_threshold(400_000, 20, 20)


@pytest.fixture(autouse=True, scope="session")
def _use_temporary_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MADMINUTE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def no_cache(tmp_path_factory, monkeypatch):
    """Disable the cache by pointing `MADMINUTE_CACHE` at a regular file."""
    blocking_file = tmp_path_factory.mktemp("no-cache") / "file"
    blocking_file.touch()
    monkeypatch.setenv("MADMINUTE_CACHE", str(blocking_file))


@pytest.fixture(autouse=True)
def _use_temporary_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=BROWSER_TIMEOUT_MS)
    # The headless shell has the same engine, and opens a page in less than half the processor time.
    program = shutil.which("chromium-headless-shell") or require_program("chromium")
    with sync_playwright() as playwright:
        # The headless shell hints fonts by default, which distorts the spaces between words in a PDF.
        yield playwright.chromium.launch(executable_path=program, args=["--font-render-hinting=none"])


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(viewport={"width": 1400, "height": 900}), []
    page.set_default_timeout(BROWSER_TIMEOUT_MS)
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors
