import pytest

from support.shared_watch import enter_shared_project, start_shared_watch


@pytest.fixture(scope="session")
def session_watcher(tmp_path_factory):
    with start_shared_watch(tmp_path_factory.mktemp("book")) as watcher:
        yield watcher


@pytest.fixture
def shared_watcher(session_watcher):
    with enter_shared_project(session_watcher) as watcher:
        yield watcher
