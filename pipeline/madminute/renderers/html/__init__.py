"""The `html` output: the web catalogue as one self-contained `index.html`."""

from collections.abc import Iterator

from madminute.renderers.html.page_data import build_page_data
from madminute.renderers.html.theme_css import render_theme_css
from madminute.renderers.jinja.escaping import to_script_safe_json
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResult
from madminute.renderers.safe_code import SafeCode
from madminute.renderers.weapon_images import load_web_images
from madminute.renderers.web_assets import build_import_map, bundle_styles

# The maximum width in pixels by maximum image count, which keeps the page small enough for a phone.
_IMAGE_PIXELS_BY_COUNT = {250: 640, 1000: 400}
_MIN_IMAGE_PIXELS = 240


def render_html(context: RenderContext) -> Iterator[RenderResult]:
    images, problems = load_web_images(context, _choose_image_pixels(len(context.catalogue.image_paths)))
    # A variant often shares its base's image.
    indexes = {image: index for index, image in enumerate(dict.fromkeys(images.values()))}
    data = build_page_data(context.catalogue, {weapon_id: indexes[image] for weapon_id, image in images.items()})
    page = {
        "styles": SafeCode(render_theme_css(context.resources.theme) + bundle_styles("catalogue")),
        "scripts": build_import_map("catalogue"),
        "data": to_script_safe_json(data),
        "pictures": [SafeCode(image.data_uri) for image in indexes],
    }
    yield RenderResult({"index.html": context.render_template("index.html.j2", page=page).encode()}, problems)


def _choose_image_pixels(image_count: int) -> int:
    return next(
        (pixels for max_count, pixels in _IMAGE_PIXELS_BY_COUNT.items() if image_count <= max_count), _MIN_IMAGE_PIXELS
    )
