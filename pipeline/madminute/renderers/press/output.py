"""`press/`: the deck, the book's interior and its cover, as PDF/X-1a."""

from madminute.renderers.cards.deck import compile_face_pages
from madminute.renderers.press.cover import render_cover
from madminute.renderers.press.deck import convert_deck
from madminute.renderers.press.interior import convert_interior, start_interior
from madminute.renderers.press.job import PressJob
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResult, RenderResults
from madminute.renderers.typst.process_pool import close_idle_workers

# After a longer deck, the workers' card layouts would add up to 400 MB to the interior's peak memory.
_MAX_WEAPONS_FOR_WORKER_REUSE = 100


def render_press(context: RenderContext) -> RenderResults:
    job = PressJob(context)
    deck = compile_face_pages(context, "press", job.bleed)
    if len(context.catalogue.records) > _MAX_WEAPONS_FOR_WORKER_REUSE:
        close_idle_workers()
    # The deck uses both workers. The interior uses one, so the deck is converted meanwhile.
    wait_for_interior = start_interior(job)
    yield convert_deck(job, deck)
    interior, page_count = convert_interior(job, wait_for_interior())
    yield interior
    yield render_cover(job, page_count)
    yield RenderResult(problems=list(job.preflight.iter_resolution_problems()))
