"""Selects outputs by name, from the registry and the project's custom export templates."""

import re
from collections.abc import Iterable, Sequence

from madminute.findings.errors import MadminuteError
from madminute.findings.messages import format_suggestion
from madminute.renderers.jinja.sandbox import TemplateEngine
from madminute.renderers.jinja.template_files import create_template_error, find_built_in_templates
from madminute.renderers.registry import OUTPUTS, OutputSpec, create_template_output
from madminute.renderers.template_export import get_output_file_name


def select_outputs(templates: TemplateEngine, requested_names: Sequence[str]) -> dict[str, OutputSpec]:
    """Each item of `requested_names` is a comma-separated list. If there are no names, return the default outputs."""
    outputs = _list_available_outputs(templates)
    names = [name.strip().lower() for item in requested_names for name in item.split(",") if name.strip()]
    for name in names:
        if name not in outputs:
            suggestion = format_suggestion(name, list(outputs))
            raise MadminuteError(f"There is no output {name}. {suggestion}Choose from: {', '.join(outputs)}.")
    return {name: output for name, output in outputs.items() if (name in names if names else output.is_default)}


def _list_available_outputs(templates: TemplateEngine) -> dict[str, OutputSpec]:
    """A custom template is an output too, unless it overrides a built-in template or its name starts with `_`."""
    outputs = dict(OUTPUTS)
    for template in templates.custom_sources:
        if template in find_built_in_templates() or template.startswith("_"):
            continue
        if reason := _find_export_error(template, outputs.values()):
            raise create_template_error(reason, templates.locate_custom_template(template))
        name, file_name = template.partition(".")[0].lower(), get_output_file_name(template)
        if name in outputs:
            name = file_name.lower()
        outputs[name] = create_template_output(name, template, file_name)
    return outputs


def _find_export_error(template: str, other_outputs: Iterable[OutputSpec]) -> str | None:
    resembles_override = re.fullmatch(r"card_.*\.typ\.j2|[^.]*\.j2", template)
    if resembles_override and (suggestion := format_suggestion(template, list(find_built_in_templates()))):
        return f"This replaces no built-in template. {suggestion.strip()}"
    file_name = get_output_file_name(template)
    if any(file_name.lower() == path.lower() for output in other_outputs for path in output.written_paths):
        return f"It would write {file_name}, as another output does. Rename it."
    return None
