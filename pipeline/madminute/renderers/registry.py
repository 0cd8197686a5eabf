"""The registry of outputs. `--help` reads it, so it imports no renderer."""

from typing import NamedTuple


class OutputSpec(NamedTuple):
    # The name for `--only`.
    name: str
    # `module:function`, imported when the output is selected. It takes `arguments` and then a `RenderContext`, and
    # returns `RenderResults`.
    render: str
    # The files and directories that it writes in the output directory.
    written_paths: tuple[str, ...]
    is_default: bool = False
    arguments: tuple[str, ...] = ()


def create_template_output(name: str, template: str, file_name: str) -> OutputSpec:
    """Return a default output that renders `template` to `file_name`."""
    render = "madminute.renderers.template_export:render_template_export"
    return OutputSpec(name, render, (file_name,), is_default=True, arguments=(template,))


# In render order. The long documents come first, so that Typst compiles them while the rest are rendered. The cards
# follow the large text files, so that their peak memory does not coincide.
OUTPUTS = {
    output.name: output
    for output in (
        OutputSpec("book", "madminute.renderers.book.output:render_book", ("book.pdf",), is_default=True),
        OutputSpec("sheets", "madminute.renderers.sheets:render_sheets", ("sheets.pdf",), is_default=True),
        create_template_output("rules", "rules.typ.j2", "rules.pdf"),
        OutputSpec("calibration", "madminute.renderers.calibration:render_calibration", ("calibration.pdf",)),
        OutputSpec("press", "madminute.renderers.press.output:render_press", ("press",)),
        OutputSpec("html", "madminute.renderers.html:render_html", ("index.html",), is_default=True),
        OutputSpec(
            "json", "madminute.renderers.json:render_json", ("weapons.json", "weapons.schema.json"), is_default=True
        ),
        OutputSpec("markdown", "madminute.renderers.markdown:render_markdown", ("tables.md",), is_default=True),
        OutputSpec("cards", "madminute.renderers.cards.output:render_cards", ("cards.pdf",), is_default=True),
        OutputSpec("docx", "madminute.renderers.docx:render_docx", ("tables.docx",)),
        OutputSpec("xlsx", "madminute.renderers.xlsx:render_xlsx", ("weapons.xlsx",)),
        OutputSpec("merge", "madminute.renderers.merge:render_merge", ("merge",)),
        OutputSpec("png", "madminute.renderers.png:render_png", ("png",)),
        OutputSpec("tts", "madminute.renderers.tts:render_tts", ("tts",)),
    )
}


def format_output_help() -> str:
    """Return the help text of `--only`."""
    default_names = ", ".join(name for name, output in OUTPUTS.items() if output.is_default)
    other_names = ", ".join(name for name, output in OUTPUTS.items() if not output.is_default)
    return f"What to build. By default: {default_names}. On request: {other_names}."
