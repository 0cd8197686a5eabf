"""The inputs of a render besides the catalogue: templates, theme, fonts, images and the Typst compiler."""

import tempfile
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from madminute.config.contrast import choose_white_paper_theme
from madminute.config.labels import Labels
from madminute.config.project import Project, format_path
from madminute.config.settings import Settings
from madminute.config.themes import Theme, load_theme
from madminute.findings.errors import InvalidImageError
from madminute.images.bounding_box import BoundingBox
from madminute.models.edition_labels import load_edition_labels
from madminute.renderers.image_store import ImageStore
from madminute.renderers.jinja.sandbox import TemplateEngine
from madminute.renderers.jinja.template_files import read_custom_templates
from madminute.renderers.paper_sizes import PAPER_SIZES
from madminute.renderers.render_cache import RenderCache
from madminute.renderers.safe_code import SafeCode
from madminute.renderers.typst.compiler import TypstCompiler
from madminute.renderers.typst.fonts import FontLibrary, read_custom_fonts
from madminute.renderers.typst.literals import to_typst_literal


class _ResourceInputs(NamedTuple):
    root: Path
    settings: Settings
    labels: Labels
    theme: Theme
    templates: dict[str, str]
    fonts: dict[str, bytes]


def _load_resource_inputs(project: Project, settings: Settings) -> _ResourceInputs:
    return _ResourceInputs(
        project.root,
        settings,
        load_edition_labels(project.root, settings),
        load_theme(project, settings),
        read_custom_templates(project),
        read_custom_fonts(project.fonts_directory),
    )


class RenderResources:
    """`watch` reuses one instance between builds, with its cached results."""

    def __init__(self, project: Project, settings: Settings) -> None:
        self.project, self._settings = project, settings
        self._inputs = _load_resource_inputs(project, settings)
        self._temporary_directory = tempfile.TemporaryDirectory(prefix="madminute-")
        self.image_store = ImageStore(project, lambda: self.compiler)
        self.cache = RenderCache()
        self.theme = self._inputs.theme
        self._paper = PAPER_SIZES[settings.paper]._asdict()
        labels = self._inputs.labels
        global_variables = {
            "theme": msgspec.to_builtins(self.theme),
            "theme_on_white": msgspec.to_builtins(choose_white_paper_theme(self.theme)),
            "paper": self._paper,
            "label": labels.format,
            "translate": labels.translate,
            "number": labels.format_number,
            "picture": self._load_template_image,
        }
        self.templates = TemplateEngine(
            self._inputs.templates, format_path(project.templates_directory), global_variables
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close_compiler()
        self._temporary_directory.cleanup()

    def close_compiler(self) -> None:
        if "compiler" in vars(self):
            self.compiler.close()

    def is_up_to_date(self, project: Project, settings: Settings) -> bool:
        """Return whether `project` and `settings` would produce identical resources."""
        return (
            Path(self._temporary_directory.name).is_dir()
            and self._inputs == _load_resource_inputs(project, settings)
            and self.image_store.are_references_unchanged()
        )

    @cached_property
    def compiler(self) -> TypstCompiler:
        root, settings = Path(self._temporary_directory.name), self._settings
        fonts = FontLibrary(root / "fonts", self._inputs.fonts)
        families = msgspec.structs.asdict(self.theme.fonts)
        language, _, region = settings.language.partition("-")
        design = {
            "language": language,
            "region": region or None,
            "title": settings.title,
            "theme": self.theme,
            "paper": self._paper,
            "fonts": {use: fonts.build_fallback_chain(family, families["body"]) for use, family in families.items()},
        }
        return TypstCompiler(root, fonts, self.templates.source_map, design)

    def _load_template_image(self, name: str) -> SafeCode:
        # The printed size is unknown, so the image is resampled for the whole page and its bleed.
        page = BoundingBox(self._paper["width"] + 36, self._paper["height"] + 36, dpi=300)
        try:
            return to_typst_literal(self.image_store.load_by_name(name, page).path)
        except InvalidImageError as error:
            raise ValueError(f"The picture is “{name}”, {error}") from None
