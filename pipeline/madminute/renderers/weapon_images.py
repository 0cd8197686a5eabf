"""Prepares the weapons' images for an output."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from madminute.findings import output_codes
from madminute.findings.errors import InvalidImageError
from madminute.findings.messages import quote_value
from madminute.images.bounding_box import BoundingBox
from madminute.renderers.image_store import TypstImage, WebImage
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import FieldProblem

T = TypeVar("T")
# The valid images by weapon id, and a problem for each invalid one.
WeaponImages = tuple[dict[str, T], list[FieldProblem]]


def load_print_images(context: RenderContext, boxes: Mapping[str, BoundingBox]) -> WeaponImages[TypstImage]:
    """Resample each image for its box. `boxes` is keyed by weapon id, and selects the weapons."""
    paths, store = context.catalogue.image_paths, context.resources.image_store
    return _load_in_parallel(
        context, boxes, lambda weapon_id: store.prepare_for_print(paths[weapon_id], boxes[weapon_id])
    )


def load_web_images(context: RenderContext, max_pixels: int) -> WeaponImages[WebImage]:
    """Resample each image to at most `max_pixels` in width and height."""
    paths, store = context.catalogue.image_paths, context.resources.image_store
    return _load_in_parallel(
        context, context.catalogue.records, lambda weapon_id: store.prepare_for_web(paths[weapon_id], max_pixels)
    )


def load_data_merge_images(context: RenderContext) -> WeaponImages[WebImage]:
    """Resample each image to fill a page in either orientation."""
    paths, store = context.catalogue.image_paths, context.resources.image_store
    box = BoundingBox(842, 842, dpi=300)
    return _load_in_parallel(
        context, context.catalogue.records, lambda weapon_id: store.prepare_for_data_merge(paths[weapon_id], box)
    )


def _load_in_parallel(
    context: RenderContext, weapon_ids: Iterable[str], load_image: Callable[[str], T]
) -> WeaponImages[T]:
    illustrated_ids = [weapon_id for weapon_id in weapon_ids if weapon_id in context.catalogue.image_paths]

    def load_image_or_problem(weapon_id: str) -> T | FieldProblem:
        try:
            return load_image(weapon_id)
        except InvalidImageError as error:
            value = quote_value(context.catalogue.records[weapon_id].printed.image)
            return FieldProblem(output_codes.BAD_IMAGE(value=value, cause=str(error)), weapon_id, "image")

    images, problems = {}, []
    results = context.map_in_threads("pictures", load_image_or_problem, illustrated_ids)
    for weapon_id, result in zip(illustrated_ids, results, strict=True):
        if isinstance(result, FieldProblem):
            problems.append(result)
        else:
            images[weapon_id] = result
    return images, problems
