"""Embedding the style sheets and scripts of `web/` in a page."""

import base64
from pathlib import Path

from madminute.renderers.jinja.escaping import to_script_safe_json
from madminute.renderers.jinja.template_files import BUILT_IN_DIRECTORY
from madminute.renderers.safe_code import SafeCode

WEB_DIRECTORY = BUILT_IN_DIRECTORY / "web"


def bundle_styles(page_name: str) -> SafeCode:
    """Concatenate the shared style sheets and then those of `page_name`, each set sorted by path."""
    return SafeCode("\n".join(path.read_text(encoding="utf-8") for path in _list_asset_paths(page_name, "*.css")))


def build_import_map(page_name: str) -> SafeCode:
    """Return an import map with each script as a data URI, so that the modules import each other by file name."""
    scripts = {path.name: path.read_text(encoding="utf-8").encode() for path in _list_asset_paths(page_name, "*.js")}
    return to_script_safe_json(
        {"imports": {name: to_data_uri("text/javascript", code) for name, code in scripts.items()}}
    )


def to_data_uri(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _list_asset_paths(page_name: str, pattern: str) -> list[Path]:
    return [path for directory in ("shared", page_name) for path in sorted((WEB_DIRECTORY / directory).rglob(pattern))]
