"""Resolving an SVG's CSS cascade into attributes, since Typst reads only a small part of CSS."""

from collections import ChainMap
from xml.etree.ElementTree import Element

import cssselect2

from madminute.config import limits
from madminute.images import svg_vocabulary as vocabulary
from madminute.images.svg_parser import create_complexity_error
from madminute.images.svg_stylesheets import Declaration, build_matcher, parse_declarations
from madminute.images.svg_values import convert_value, expand_font_shorthand, substitute_variables
from madminute.images.svg_vocabulary import UnsupportedSvgError, build_unsupported_error, defer_error

# The custom properties in scope, and `color-scheme`, which is inherited in the same way. None is an invalid value.
Variables = ChainMap[str, str | None]
# By element: the CSS transform properties, whose syntax differs from the `transform` attribute's.
TransformStyles = dict[Element, dict[str, str]]

_MAX_DECLARATIONS = 60 * limits.MAX_SVG_ELEMENTS
_PRESENTATION_ATTRIBUTES = {*vocabulary.INITIAL_VALUES, "transform-origin"} - {
    *vocabulary.STYLE_ONLY_PROPERTIES,
    *("background-color", "white-space"),
}
_GEOMETRY_TAGS = ("rect", "circle", "ellipse", "image")
_NO_EFFECT_VALUES = ("none", "normal", "initial", "inherit", "unset", "1")
_LONGHANDS = {
    "marker": vocabulary.MARKER_PROPERTIES,
    "text-decoration-line": ("text-decoration",),
    "background": ("background-color",),
}


def apply_styles(root: Element) -> TransformStyles:
    """Write each element's cascaded properties as attributes, and return the transform properties separately."""
    cascade = _Cascade(build_matcher(root))
    cascade.compute_styles(cssselect2.ElementWrapper.from_xml_root(root), ChainMap())
    cascade.check_use_elements(root)
    # Attribute selectors must see the original attributes, so nothing is written until every element is matched.
    transform_styles = {}
    for element, style in cascade.styles.items():
        if transforms := {name: style.pop(name) for name in vocabulary.TRANSFORM_PROPERTIES if name in style}:
            transform_styles[element] = transforms
        if style.pop("white-space", "") in ("pre", "pre-wrap", "break-spaces"):
            style["xml:space"] = "preserve"
        replaced = _PRESENTATION_ATTRIBUTES | {*vocabulary.STYLE_ONLY_PROPERTIES, "background-color"}
        element.attrib = {name: value for name, value in element.attrib.items() if name not in replaced} | style
    return transform_styles


class _Cascade:
    def __init__(self, matcher: cssselect2.Matcher) -> None:
        self.styles: dict[Element, dict[str, str]] = {}
        self._matcher = matcher
        self._declaration_count = 0
        self._use_variables: dict[Element, Variables] = {}
        # For each element: the inherited variables that its subtree reads, with their values.
        self._dependencies: dict[Element, dict[str, str | None]] = {}

    def compute_styles(self, wrapper: cssselect2.ElementWrapper, inherited: Variables) -> None:
        element: Element = wrapper.etree_element
        declarations = self._collect_declarations(wrapper)
        variables = _resolve_variables(declarations, inherited)
        dependencies: dict[str, str | None] = {}

        def get_variable(name: str) -> str | None:
            return dependencies.setdefault(name, variables.get(name))

        color_schemes = (variables.get("color-scheme") or "").lower().split()
        is_dark = "dark" in color_schemes and "light" not in color_schemes
        style = self.styles[element] = {}
        errors: dict[str, UnsupportedSvgError] = {}
        for name, value, _ in declarations:
            try:
                resolved = substitute_variables(value, get_variable)
                _apply_declaration(element, style, name, "unset" if resolved is None else resolved, is_dark)
                errors.pop(name, None)
            except UnsupportedSvgError as error:
                errors[name] = error
        for unsupported_error in errors.values():
            defer_error(element, unsupported_error)

        for child in wrapper.iter_children():
            self.compute_styles(child, variables)
            dependencies |= self._dependencies[child.etree_element]
        declared_names = {declaration.name for declaration in declarations}
        self._dependencies[element] = {
            name: value for name, value in dependencies.items() if name not in declared_names
        }
        if element.tag == "use":
            self._use_variables[element] = variables

    def check_use_elements(self, root: Element) -> None:
        """A `use` element's target is styled once, so it cannot take different variables from each instance."""
        elements_by_id = vocabulary.index_by_id(root)
        for element, variables in self._use_variables.items():
            target = elements_by_id.get(element.get("href", "").removeprefix("#"))
            for name, value in self._dependencies[target].items() if target is not None else ():
                if variables.get(name) != value:
                    defer_error(element, build_unsupported_error(f"var({name}) through <use>"))

    def _collect_declarations(self, wrapper: cssselect2.ElementWrapper) -> list[Declaration]:
        """Return the element's declarations in ascending order of precedence."""
        element: Element = wrapper.etree_element
        declarations = [
            Declaration(name, value.strip(), False)
            for name, value in element.attrib.items()
            if name in _PRESENTATION_ATTRIBUTES
            or (name in vocabulary.GEOMETRY_PROPERTIES and element.tag in _GEOMETRY_TAGS and not _is_number(value))
        ]
        for _, _, pseudo_element, payload in self._matcher.match(wrapper):
            self._declaration_count += 1
            if pseudo_element is None:
                declarations += payload
        declarations += parse_declarations(element.get("style", ""))
        self._declaration_count += len(declarations)
        if self._declaration_count > _MAX_DECLARATIONS:
            raise create_complexity_error()
        return sorted(declarations, key=lambda declaration: declaration.is_important)


def _is_number(value: str) -> bool:
    return value.lstrip("-").replace(".", "").isdigit()


def _resolve_variables(declarations: list[Declaration], inherited: Variables) -> Variables:
    pending = {name: value for name, value, _ in declarations if name.startswith("--") or name == "color-scheme"}
    if not pending:
        return inherited
    variables = inherited.new_child()

    def resolve_variable(name: str) -> str | None:
        if name in pending:
            # A reference cycle finds this None.
            variables[name] = None
            variables[name] = substitute_variables(pending.pop(name), resolve_variable)
        return variables.get(name)

    for name in list(pending):
        resolve_variable(name)
    return variables


def _apply_declaration(element: Element, style: dict[str, str], name: str, value: str, is_dark: bool) -> None:
    """Update `style`. A property that does not affect drawing, such as an editor's own, is ignored."""
    if name in vocabulary.INITIAL_VALUES or (name in vocabulary.GEOMETRY_PROPERTIES and element.tag in _GEOMETRY_TAGS):
        if name == "background-color" and element.tag != "svg":
            return
        if value.lower() in ("unset", "revert"):
            style.pop(name, None)
        elif converted := convert_value(name, value, is_dark):
            style[name] = converted
    elif name in vocabulary.TRANSFORM_PROPERTIES:
        style[name] = value.lower()
    elif name == "font" or name in _LONGHANDS:
        longhands = expand_font_shorthand(value) if name == "font" else dict.fromkeys(_LONGHANDS[name], value)
        for longhand, longhand_value in longhands.items():
            _apply_declaration(element, style, longhand, longhand_value, is_dark)
    elif value.lower() not in _NO_EFFECT_VALUES and (
        name in vocabulary.UNSUPPORTED_PROPERTIES
        or (name in vocabulary.UNSUPPORTED_TEXT_PROPERTIES and _contains_text(element))
    ):
        raise build_unsupported_error(f"{name}: {value}")


def _contains_text(element: Element) -> bool:
    return any(descendant.tag in vocabulary.TEXT_TAGS for descendant in element.iter())
