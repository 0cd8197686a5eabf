"""Reusing a renderer, and its compiled documents, across saves."""

import contextlib

from madminute.config.project import Project
from madminute.config.settings import Settings
from madminute.output.renderer import Renderer


class RendererCache:
    def __init__(self) -> None:
        self._current: Renderer | None = None
        self._exit_stack = contextlib.ExitStack()

    def get_renderer(self, project: Project, settings: Settings) -> Renderer:
        if self._current is None or not self._current.is_up_to_date(project, settings):
            self.close()
            self._current = self._exit_stack.enter_context(Renderer(project, settings))
        return self._current

    def stop(self) -> None:
        if renderer := self._current:
            renderer.stop()

    def close(self) -> None:
        self._current = None
        self._exit_stack.close()
