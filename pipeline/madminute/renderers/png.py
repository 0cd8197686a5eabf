"""The `png` output: an image of each card face, for print-on-demand printers."""

from PIL import Image

from madminute.images.encoding import encode_card_png
from madminute.models.identifiers import generate_file_stems
from madminute.renderers.cards.deck_compiler import iter_batches
from madminute.renderers.cards.face_rasterizer import FaceRasterizer
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResult, RenderResults

_DPI = 300
# Bleed on each side in points: 37.5 and 36 pixels.
_BLEEDS = {"game-crafter": 9.0, "makeplayingcards": 8.64}
# Each batch loads its PDF's fonts again, and holds 3 MB of pixels per face.
_FACES_PER_BATCH = 18


def render_png(context: RenderContext) -> RenderResults:
    rasterizer = FaceRasterizer(context, "cards")
    yield RenderResult(problems=rasterizer.deck.problems)
    has_common_back = context.settings.cards_back == "common"
    faces = {}
    stems = generate_file_stems({weapon.id: weapon.name for weapon in context.catalogue.full_catalogue.weapons})
    for card in rasterizer.deck.cards:
        stem = card.id
        if weapon := card.front.weapon:
            # A continuation card has its weapon's id, two hyphens and a number.
            stem = stems[weapon.id] + card.id.removeprefix(weapon.id)
        faces[f"png/{stem}-front.png"] = card.front
        if card.back:
            faces["png/deck--common-back.png" if has_common_back else f"png/{stem}-back.png"] = card.back

    def render_batch(file_names: list[str]) -> RenderResult:
        images = rasterizer.iter_pixels(
            (faces[name] for name in file_names), _BLEEDS[context.settings.png_printer], _DPI
        )
        pngs = (encode_card_png(Image.fromarray(pixels), _DPI) for pixels in images)
        return RenderResult(dict(zip(file_names, pngs, strict=True)))

    yield from context.map_in_threads("png", render_batch, list(iter_batches(faces, _FACES_PER_BATCH)))
