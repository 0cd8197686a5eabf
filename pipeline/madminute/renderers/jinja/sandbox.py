"""Renders Jinja templates in a sandbox."""

import json
import re
import tomllib
import traceback
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from madminute.findings.errors import MadminuteError
from madminute.findings.finding import SourceLocation
from madminute.findings.messages import format_suggestion
from madminute.renderers.jinja.escaping import create_finalizer, to_json, to_script_safe_json
from madminute.renderers.jinja.template_files import (
    TEMPLATE_SUFFIX,
    create_template_error,
    find_built_in_templates,
    get_template_language,
)
from madminute.renderers.jinja.template_variables import WeaponDict
from madminute.renderers.safe_code import SafeCode
from madminute.renderers.typst.literals import to_typst_literal
from madminute.renderers.typst.source_map import SourceMap
from madminute_schemas.notation.text import normalize_line

# Measured on 500 weapons: it saves 15% of the processor time of the card templates.
_ATTRIBUTE_SAFETY_CACHE: dict[tuple[type, str], bool] = {}


class _SuggestingUndefined(jinja2.StrictUndefined):
    __slots__ = ()

    @property
    def _undefined_message(self) -> str:
        if self._undefined_hint:
            return self._undefined_hint
        name, container = str(self._undefined_name), self._undefined_obj
        known_names = list(map(str, container if isinstance(container, Mapping) else getattr(container, "_fields", ())))
        return f"There is nothing called “{name}” here. {format_suggestion(name, known_names)}".strip()


class _Environment(ImmutableSandboxedEnvironment):
    # Macros and blocks give text that is already escaped.
    concat = staticmethod(lambda parts: SafeCode("".join(parts)))

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Prefer a dict's key to its attribute, since a column may be called `items` or `values`."""
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """Cache the sandbox's result, which depends only on the type of `obj` and on `attr`."""
        if isinstance(obj, type):
            return super().is_safe_attribute(obj, attr, value)
        key = (type(obj), attr)
        if key not in _ATTRIBUTE_SAFETY_CACHE:
            _ATTRIBUTE_SAFETY_CACHE[key] = super().is_safe_attribute(obj, attr, value)
        return _ATTRIBUTE_SAFETY_CACHE[key]


class TemplateEngine:
    """Renders a template from `custom_sources`, or else the built-in template of that name."""

    def __init__(self, custom_sources: Mapping[str, str], directory: str, global_variables: Mapping[str, Any]) -> None:
        self.custom_sources, self._directory, self._globals = custom_sources, directory, global_variables
        self.source_map = SourceMap({name: f"{directory}/{name}" for name in custom_sources})
        self._environments: dict[str, jinja2.Environment] = {}

    def render(self, name: str, variables: Mapping[str, Any]) -> str:
        try:
            output = self._get_environment(get_template_language(name)).get_template(name).render(variables)
            if name in self.custom_sources:
                _raise_if_unparsable(output, get_template_language(name), self.locate_custom_template(name))
            return output
        except jinja2.TemplateNotFound as error:
            raise self._create_located_error(
                f"There is no template {error.name} in the templates directory.", error, name
            ) from None
        except (MadminuteError, OSError, MemoryError):
            raise
        except Exception as error:
            # A template's expressions can raise any exception.
            cause = error.__cause__ if isinstance(error.__cause__, jinja2.UndefinedError) else error
            raise self._create_located_error(re.sub(r"(?<![.?])$", ".", str(cause)), error, name) from error

    def locate_custom_template(self, name: str) -> SourceLocation:
        return SourceLocation(f"{self._directory}/{name}")

    def _create_located_error(self, reason: str, error: Exception, name: str) -> MadminuteError:
        frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, jinja2.TemplateSyntaxError):
            frames.append((error.filename or name, error.lineno))
        template_frames = [frame for frame in frames if frame[0].endswith(TEMPLATE_SUFFIX)] or [(name, None)]
        custom_frames = [frame for frame in template_frames if frame[0].startswith(self._directory)]
        file, line = (custom_frames or template_frames)[-1]
        return create_template_error(reason, SourceLocation(file, line=line))

    def _load_source(self, name: str) -> tuple[str, str, Callable[[], bool]] | None:
        if name in self.custom_sources:
            return self.custom_sources[name], f"{self._directory}/{name}", lambda: True
        if path := find_built_in_templates().get(name):
            return path.read_text(encoding="utf-8"), name, lambda: True
        return None

    def _get_environment(self, language: str) -> jinja2.Environment:
        if language not in self._environments:
            environment = self._environments[language] = _Environment(
                loader=jinja2.FunctionLoader(self._load_source),
                undefined=_SuggestingUndefined,
                finalize=create_finalizer(language),
                extensions=[self.source_map.create_extension()] if language == "typ" else [],
                trim_blocks=True,
                lstrip_blocks=True,
                keep_trailing_newline=True,
                auto_reload=False,
            )
            environment.globals |= {**self._globals, "zip": zip}
            environment.filters |= {
                "code": to_typst_literal,
                "json": to_json,
                "tojson": to_script_safe_json,
                "safe": SafeCode,
                "pick": _pick_fields,
                "used_by": _filter_used_columns,
            }
            if language in ("html", "htm", "xml", "svg"):
                environment.filters |= dict.fromkeys(("e", "escape"), environment.finalize)
            # Output must be reproducible.
            del environment.filters["random"], environment.globals["lipsum"]
        return self._environments[language]


def _raise_if_unparsable(output: str, language: str, template_location: SourceLocation) -> None:
    """Parse a custom template's `output` if `language` is JSON or TOML."""
    try:
        if language == "json":
            json.loads(output, parse_constant=_reject_json_constant)
        elif language == "toml":
            tomllib.loads(output)
    except ValueError as error:
        excerpt = ""
        if isinstance(error, json.JSONDecodeError):
            excerpt = f", near “{normalize_line(output[max(0, error.pos - 20) : error.pos + 20])}”"
        reason = (
            f"The template's output is not valid {language.upper()}: {error}{excerpt}. "
            "{{ ... }} writes a whole value, with its quotation marks, so keep punctuation outside it. "
            "Write a separator as {% if not loop.last %},{% endif %}."
        )
        raise create_template_error(reason, template_location) from None


def _reject_json_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON value")


def _pick_fields(rows: Iterable[Mapping[str, Any]], *keys: str) -> list[list[Any]]:
    return [[row[key] for key in keys] for row in rows]


def _filter_used_columns(columns: Iterable[Mapping[str, Any]], weapons: list[WeaponDict]) -> list[Mapping[str, Any]]:
    return [column for column in columns if any(weapon[column["key"]] is not None for weapon in weapons)]
