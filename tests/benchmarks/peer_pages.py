"""Static HTML pages for Chromium to print, from the records of `weapons.json`."""

import html
from itertools import groupby
from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro
from markdown_it import MarkdownIt

import madminute_templates

SILHOUETTES = Path(madminute_templates.__file__).with_name("silhouettes")
SANS = Path(font_source_sans_pro.font_directory, "SourceSansPro").as_uri()
SERIF = Path(font_source_serif_pro.font_directory, "SourceSerifPro").as_uri()
MARKDOWN = MarkdownIt()
CARD_DETAILS = ("rng", "cap", "cal", "rel", "rm")
# The book's prose font is embedded in Typst and has no file, so Source Serif replaces it.
FONT_STYLE = f"""
@font-face {{ font-family: body; src: url("{SANS}-Regular.ttf") }}
@font-face {{ font-family: body; font-weight: 600; src: url("{SANS}-Semibold.ttf") }}
@font-face {{ font-family: body; font-weight: 700; src: url("{SANS}-Bold.ttf") }}
@font-face {{ font-family: heading; font-weight: 700; src: url("{SERIF}-Bold.ttf") }}
@font-face {{ font-family: prose; src: url("{SERIF}-Regular.ttf") }}
@font-face {{ font-family: prose; font-style: italic; src: url("{SERIF}-It.ttf") }}
@font-face {{ font-family: prose; font-weight: 700; src: url("{SERIF}-Bold.ttf") }}
"""
CARD_STYLE = """
@page { size: A4; margin: 40pt 27pt }
body { margin: 0; font: 8pt body; print-color-adjust: exact }
section { display: grid; grid-template-columns: repeat(3, 180pt); break-after: page }
article { position: relative; height: 252pt; overflow: hidden }
header { padding: 10pt 10pt 5pt; border-bottom: 2.5pt solid #9a2f1f; background: #1f252d; color: #fff }
h2 { margin: 0; font: 700 14pt heading } small { font-size: 5.6pt; letter-spacing: .07em; text-transform: uppercase }
.big { display: flex; margin: 6pt 10pt; background: #f3efe7; text-align: center } .big div { flex: 1 }
.big b { display: block; font-size: 17pt } .rest { display: grid; grid-template-columns: 1fr 1fr; margin: 0 10pt }
.rest div { border-bottom: .4pt solid #c9c3b7 } p { margin: 4pt 10pt } p b { float: right; font-size: 14pt }
.bar { display: flex; clear: both; height: 7pt; margin: 0 10pt } .fire { background: #9a2f1f }
img { display: block; width: 160pt; height: 54pt; margin: 0 10pt; object-fit: contain }
.reload { background: #c9c3b7 } .number, .fine span { float: right } .fine { font-size: 6.5pt }
.fine i { display: inline-block; width: 4pt; height: 4pt } footer span { font: 6.5pt body }
footer { position: absolute; inset: auto 0 0; display: flex; justify-content: space-between; padding: 4pt 10pt 10pt;
  background: #1f252d; color: #fff; font: 700 10pt body }
"""
BOOK_STYLE = """
@page { size: A4; margin: 66pt 58pt 60pt 48pt;
  @top-left { content: "WEAPONS"; font: 600 7pt body } @bottom-left { content: counter(page); font: 700 9pt heading } }
body { margin: 0; font: 8.5pt body; color: #1f252d; print-color-adjust: exact }
h1 { margin: 0 0 16pt; padding: 36pt 20pt; font: 700 26pt heading; background: #1f252d; color: #fff;
  break-after: avoid }
article { margin-bottom: 14pt; break-inside: avoid } h2 { margin: 0; font: 700 15pt heading }
header { display: flex; gap: 10pt; align-items: baseline; margin-bottom: 2pt }
header b { margin-left: auto; font: 700 10pt heading }
small { font: 600 6.5pt body; letter-spacing: .07em; text-transform: uppercase; color: #2b6a43 }
.columns { display: flex; gap: 13pt } .columns > div { flex: 1 }
img { width: 150pt; height: 60pt; padding: 8pt; background: #f3efe7; object-fit: contain }
.big { display: flex; gap: 2pt; text-align: center } .big div { flex: auto; background: #f3efe7 }
.big small { display: block; padding: 1.5pt; background: #2b6a43; color: #fff }
.big b { display: block; font-size: 13pt } .big span { display: block; font-size: 6pt }
.rest { display: grid; grid-template-columns: repeat(3, 1fr) }
.rest div { padding: 1.5pt 0; border-bottom: .4pt solid #c9c3b7 }
p { margin: 5pt 0; font: 9.5pt/12.4pt prose; text-align: justify }
footer { columns: 2; padding-top: 3pt; border-top: .4pt solid #c9c3b7; font-size: 7.5pt }
footer div { padding-left: 7pt; text-indent: -7pt }
"""


def render_cards_page(weapons):
    """Return the card fronts of `weapons`, nine to a sheet."""
    cards = [_render_card(weapon, number) for number, weapon in enumerate(weapons, 1)]
    sheets = ("".join(cards[start : start + 9]) for start in range(0, len(weapons), 9))
    return _render_page(CARD_STYLE, "".join(f"<section>{sheet}</section>" for sheet in sheets))


def render_book_page(weapons):
    """Return the book's entries by section, without its covers, contents, tables or index."""
    sections = {}
    for weapon in weapons:
        sections.setdefault(weapon["section"], []).append(_render_entry(weapon))
    body = "".join(f"<h1>{title}</h1>{''.join(entries)}" for title, entries in sections.items())
    return _render_page(BOOK_STYLE, body)


def _render_page(style, body):
    return f'<meta charset="utf-8"><style>{FONT_STYLE}{style}</style>{body}'


def _get_image_url(weapon):
    return weapon["image"] or (SILHOUETTES / f"{weapon['silhouette']}.svg").as_uri()


def _render_card(weapon, number):
    def render_stats(keys):
        return "".join(f"<div><small>{key}</small> <b>{html.escape(weapon['printed'][key])}</b></div>" for key in keys)

    image_url = _get_image_url(weapon)
    facts = " · ".join(filter(None, [weapon["words"]["con"], weapon["printed"]["wt"], weapon["words"]["av"]]))
    beats = weapon["mad_minute"]["timelines"][0] if weapon["mad_minute"] else []
    runs = groupby(beats, lambda beat: beat if beat in ("reload", "wait") else "fire")
    bar = "".join(f'<i class="{kind}" style="flex: {len(list(run))}"></i>' for kind, run in runs)
    return (
        f"<article><header><h2>{weapon['name']}</h2><small>{weapon['words']['type']} · {weapon['words']['act']}</small>"
        f'<small class="number">No. {number}</small></header>'
        f'<div class="big">{render_stats(("acc", "pen", "dc", "rof"))}</div>'
        f'<div class="rest">{render_stats(CARD_DETAILS)}</div>'
        f'<p><small>Mad Minute</small><b>{weapon["printed"]["mad_minute"]}</b></p><div class="bar">{bar}</div>'
        '<p class="fine"><i class="fire"></i> firing <i class="reload"></i> reloading <span>60 seconds</span></p>'
        f'<p>{weapon["notes"] or ""}</p><img src="{image_url}">'
        f"<footer><span>{facts}</span>{weapon['printed']['price']}</footer></article>"
    )


def _render_entry(weapon):
    def render_stats(stats):
        return "".join(f"<div><small>{label}</small> {value}</div>" for label, value in stats.items() if value)

    printed, words, rof = weapon["printed"], weapon["words"], weapon["rof"] or {}
    figures = {key: printed[key] for key in ("acc", "pen", "dc")}
    figures |= {"rof": rof.get("single"), "auto": rof.get("auto")}
    figures |= {key.replace("_", " "): weapon[key] and printed[key] for key in ("rm", "cap", "mad_minute")}
    units = {"rof": "<span>an Action</span>", "auto": "<span>a Round</span>"}
    headline = {label: value and f"<b>{value}</b>{units.get(label, '')}" for label, value in figures.items()}
    details = {key: weapon[key] and printed[key] for key in ("cal", "rng", "wt")}
    details |= {key: f"{words[key]} ({printed[key]})" for key in ("rel", "con", "av")}
    return (
        f"<article><header><h2>{weapon['name']}</h2><small>{words['type']} · {words['act']}</small>"
        f'<b>{printed["price"]}</b></header><div class="columns"><img src="{_get_image_url(weapon)}"><div>'
        f'<div class="big">{render_stats(headline)}</div><div class="rest">{render_stats(details)}</div>'
        f"{MARKDOWN.render(weapon['description'])}</div></div>"
        f"<footer>{render_stats(_format_small_print(weapon))}</footer></article>"
    )


def _format_small_print(weapon):
    """Return the text of an entry's small print, by label."""
    bands = weapon["ranges"]["bands"] if weapon["ranges"] else []
    alternatives = weapon["mad_minute"]["alternatives"] if weapon["mad_minute"] else []
    penalties = (penalty["printed"] for penalty in weapon["penalties"] or [])
    reloads = (weapon["reload"] or [])[:1]
    return {
        "To hit, ACC counted": ", ".join(f"≤{band['up_to']}: {band['printed_to_hit']}" for band in bands),
        "Each shot": "; ".join(f"{label} {', then '.join(filter(None, values))}" for label, *values in penalties),
        "Reload": ", ".join(f"{reload['actions']} Actions, {weapon['words']['feed']}" for reload in reloads),
        "Other Mad Minutes": "; ".join(f"{variant['label']}: {variant['shots']}" for variant in alternatives),
        "Notes": weapon["notes"],
    }
