"""The `markdown` output: `tables.md`."""

from collections.abc import Iterator

from madminute.renderers.homebrewery import paginate_markdown
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResult


def render_markdown(context: RenderContext) -> Iterator[RenderResult]:
    text = context.render_template("tables.md.j2")
    if context.settings.markdown_homebrewery:
        text = paginate_markdown(text)
    yield RenderResult({"tables.md": text.encode()})
