"""A published SVG prints as Chromium shows the original, and holds nothing that Chromium does not show."""

import base64
import io

import numpy as np
import pypdfium2
import pytest
import typst
from PIL import Image, ImageChops

from madminute.images.svg_sanitizer import sanitize_svg
from support.case_books import (
    make_case_book,
    make_illustrated_rows,
)
from support.factories import extract_page_texts, make_book, make_weapon_row, write_text_file

SIZE = (400, 240)
BOX = 'x="20" y="15" width="60" height="30"'
RECT = f"<rect {BOX}/>"
SECRET = '<text x="5" y="12">SECRET</text>'


def build_svg(content, attributes=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 60" {attributes}>{content}</svg>'


def build_styled_svg(declarations):
    return build_svg(f'<rect {BOX} fill="green" style="{declarations}"/>')


def render_in_browser(browser, sources):
    """Return an image of each of `sources`, cropped from one screenshot."""
    width, height = SIZE
    page = browser.new_page(viewport={"width": width, "height": height * len(sources)})
    urls = [f"data:image/svg+xml;base64,{base64.b64encode(source.encode()).decode()}" for source in sources]
    tags = "".join(f'<img width="{width}" height="{height}" style="display:block" src="{url}">' for url in urls)
    page.set_content(f'<body style="margin:0">{tags}')
    screenshot = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    page.close()
    return [screenshot.crop((0, top, width, top + height)) for top in range(0, screenshot.height, height)]


def render_in_typst(directory, sources):
    """Return an image of each of `sources`, from one PDF with a page for each."""
    for index, source in enumerate(sources):
        write_text_file(directory / f"{index}.svg", source)
    pages = [f'#page(image("{index}.svg", width: 100%))' for index in range(len(sources))]
    page_setup = f"#set page(width: {SIZE[0]}pt, height: {SIZE[1]}pt, margin: 0pt)"
    main_path = write_text_file(directory / "main.typ", "\n".join([page_setup, *pages]))
    pdf = pypdfium2.PdfDocument(typst.compile(str(main_path), ignore_system_fonts=True))
    return [page.render().to_pil().convert("RGB") for page in pdf]


def measure_difference(actual, expected):
    """Return the largest channel difference, ignoring antialiasing along edges."""
    difference = np.pad(ImageChops.difference(actual, expected), [(1, 1), (1, 1), (0, 0)], mode="edge")
    # A 3 by 3 minimum filter, which is several times faster than `ImageFilter.MinFilter`.
    rows = np.minimum.reduce([difference[:-2], difference[1:-1], difference[2:]])
    return np.minimum.reduce([rows[:, :-2], rows[:, 1:-1], rows[:, 2:]]).max()


def clean_source(source):
    return sanitize_svg(source.encode()).data.decode()


STYLED_SOURCES = {
    **{
        declarations: build_styled_svg(declarations)
        for declarations in [
            "fill: rgb(0 128 0 / 50%)",
            "fill: hsl(0.6turn 80% 40%)",
            "fill: hwb(20 10% 20%)",
            "fill: oklch(60% 0.12 250)",
            "fill: lab(50 40 30)",
            "fill: color(srgb 0.2 0.4 0.9)",
            "fill: #F008",
            "fill: RebeccaPurple",
            "fill: nonsense",
            "fill: light-dark(#ffe9a8, #332a00); stroke: light-dark(rgb(200, 0, 0), #fff); stroke-width: 0.25rem",
            "color-scheme: dark; fill: light-dark(red, blue)",
            "fill: var(--undefined, var(--other, orange))",
            "--a: var(--b); --b: var(--a); fill: var(--a, blue)",
            "--channels: 200 0 99; fill: rgb(var(--channels))",
            "color: red; fill: currentcolor; opacity: 50%",
            "width: 20px; rx: 9px",
            "transform: rotate(20deg); transform-origin: center",
            "transform: translate(10%, 5px) scaleX(.5) skewY(0.1rad); transform-origin: top right",
            "transform: rotate(.1turn); transform-box: fill-box; transform-origin: 25% 100%",
            "rotate: 10deg; scale: 50% 1; translate: 20px",
            "filter: drop-shadow(light-dark(red, blue) 8px 8px 0px)",
        ]
    },
    "root variable": build_svg("<style>:root{--c:green} rect{fill:var(--c)}</style>" + RECT),
    "precedence": build_svg(
        f"<style>g>[x]:not(.b){{fill:red!important}} #a{{fill:blue}}</style>"
        f'<g><rect id="a" {BOX} style="fill:tan"/></g>'
    ),
    "media": build_svg(
        "<style>@media screen{rect{fill:red}} @media (prefers-color-scheme: dark){rect{fill:blue}}"
        "@supports (color: light-dark(#000, #fff)){rect{stroke:blue;stroke-width:4}}</style>" + RECT
    ),
    "origin attribute": build_svg(f'<rect {BOX} transform="rotate(30)" transform-origin="50 30"/>'),
    "offset view box": build_styled_svg("transform:scale(.5);transform-origin:center").replace("0 0 100", "9 9 100"),
    "background": build_svg(RECT, 'style="background: #eee; background-color: light-dark(#fc0, #121212)"'),
    "blur": build_svg(f'<filter id="f"><feGaussianBlur stdDeviation="3"/></filter><rect {BOX} filter="url(#f)"/>'),
    "blend": build_svg(f'<rect {BOX} fill="cyan"/><circle r="40" fill="yellow" style="mix-blend-mode:multiply"/>'),
    "switch": build_svg(
        '<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/><circle r="20"/></switch>'
        + RECT
    ),
}
HIDDEN_CONTENT = {
    "display attribute": f'<g display="none">{SECRET}</g>',
    "display style": f'<g style="DISPLAY: None">{SECRET}</g>',
    "display class": f'<style>.SECRET{{display:none}}</style><g class="SECRET">{SECRET}</g>',
    "display variable": f"<style>svg{{--d:none}} g{{display:var(--d)}}</style><g>{SECRET}</g>",
    "visibility": f'<g visibility="hidden">{SECRET}<circle r="12" visibility="visible"/></g>',
    "opacity": f'<g opacity="0.0">{SECRET}</g><g style="opacity:0%">{SECRET}</g>',
    "no paint": f'<g fill="none">{SECRET}</g><g fill-opacity="0">{SECRET}</g><g fill="#0000">{SECRET}</g>',
    "zero font size": f'<g font-size="0">{SECRET}</g>',
    "off the page": f'<text x="500" y="20">SECRET</text><g transform="translate(0 -90)">{SECRET}</g>',
    "shapes off the page": '<path d="m777 0c5 5 9 9 20 0a5 5 0 0 1 9 9z"/><circle cx="-777" r="9"/>',
    "shapes partly on the page": '<path d="M-50 0Q90 9-50 30"/><path d="M110 0A30 30 0 0 0 110 60"/>',
    "unreferenced definitions": f'<defs>{SECRET}</defs><symbol id="s">{SECRET}</symbol><mask>{SECRET}</mask>',
    "referenced only when hidden": f'<defs><g id="a">{SECRET}</g></defs><use href="#a" visibility="hidden"/>',
    "used from a hidden layer": f'<g display="none">{SECRET}<circle id="SECRET" r="12"/></g><use href="#SECRET"/>',
    "painted by use": '<defs fill="none"><circle id="a" r="12"/></defs><use href="#a" fill="red"/>',
    "moved into view": '<defs><circle id="a" cx="500" r="12"/></defs><use href="#a" x="-500"/>',
    "gradient chain": '<linearGradient id="SECRET"><stop stop-color="red"/><stop offset="1" stop-color="blue"/>'
    '</linearGradient><linearGradient id="b" href="#SECRET"/><g fill="url(\'#b\')"><circle r="20"/></g>',
    "unpainted clip path": '<clipPath id="c"><circle r="14" fill="none" opacity="0"/></clipPath>'
    '<rect width="20" height="20" clip-path="url(#c)"/>',
    "bounding box": '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>'
    '<g clip-path="url(#c)"><path d="M0 0H100V9z" fill="none"/><rect width="60" height="9"/></g>',
    "marker": '<marker id="m" overflow="visible"><circle r="6"/></marker>'
    '<path d="M9 9H90" fill="none" style="marker:url(#m)"/>',
    "hidden errors": '<g display="none"><image href="SECRET.png"/><flowRoot>SECRET</flowRoot>'
    '<rect style="clip-path:circle(5px)"/></g>',
    "editor metadata": '<title>SECRET</title><desc>SECRET</desc><style>/* SECRET */</style><g id="SECRET" '
    'data-name="SECRET" aria-label="SECRET" content="SECRET" style="-inkscape-x:SECRET">SECRET<circle r="9"/></g>',
}


@pytest.fixture(scope="module")
def renderings(browser, tmp_path_factory):
    """By case name: the original SVG in Chromium, and the sanitized SVG in Chromium and in Typst."""
    sources = STYLED_SOURCES | {name: build_svg(content + RECT) for name, content in HIDDEN_CONTENT.items()}
    assert len(sources) == len(STYLED_SOURCES) + len(HIDDEN_CONTENT)
    published = [clean_source(source) for source in sources.values()]
    images = zip(
        render_in_browser(browser, sources.values()),
        render_in_browser(browser, published),
        render_in_typst(tmp_path_factory.mktemp("typst"), published),
        strict=True,
    )
    return dict(zip(sources, images, strict=True))


@pytest.mark.parametrize("name", STYLED_SOURCES)
def test_css_prints_as_the_browser_shows_it(renderings, name):
    expected, browser_image, typst_image = renderings[name]
    assert measure_difference(expected, Image.new("RGB", SIZE, "white")) > 50
    assert measure_difference(browser_image, expected) <= 2
    assert measure_difference(typst_image, expected) <= (16 if name == "blur" else 3)


@pytest.mark.parametrize("name", HIDDEN_CONTENT)
def test_hidden_content_is_removed_without_changing_the_image(renderings, name):
    expected, browser_image, typst_image = renderings[name]
    published = clean_source(build_svg(HIDDEN_CONTENT[name] + RECT))
    assert "SECRET" not in published and "777" not in published
    assert measure_difference(browser_image, expected) <= 2
    assert measure_difference(typst_image, expected) <= 3


@pytest.mark.parametrize("attribute", ['display="none"', 'visibility="hidden"', 'opacity="0"', 'fill="none"'])
def test_hidden_span_is_removed_from_visible_text(attribute):
    svg = sanitize_svg(build_svg(f'<text y="20">Before <tspan {attribute}>SECRET</tspan> after</text>').encode())
    assert svg.text.split() == ["Before", "after"] and b"SECRET" not in svg.data


def test_visible_text_is_printed():
    contents = [
        '<text font-size="12"><a href="#x"><textPath href="#p">Armoury</textPath></a></text>'
        '<path id="p" d="M5 30H95" fill="none"/>',
        '<a href="https://example.com"><text y="30"><a href="#x">Armo<tspan>ury</tspan></a></text></a>',
        '<text y="30" style="font: italic 700 12px/1.2 \'Gill Sans\', sans-serif">Armoury</text>',
        '<text x="110" y="30" text-anchor="end">Armoury s</text>',
        '<switch><foreignObject><p>Armoury</p></foreignObject><text y="30">Armoury</text></switch>',
    ]
    pdf = make_case_book(make_illustrated_rows(map(build_svg, contents))).render("cards")["cards.pdf"]
    assert extract_page_texts(pdf)[0].count("Armoury") == len(contents)


def test_unsupported_construct_is_named_at_its_cell():
    cases = [
        (build_styled_svg("fill: color-mix(in srgb, red, blue)"), "fill: color-mix()"),
        (build_styled_svg("fill: color(display-p3 1 0 0)"), "color(display-p3)"),
        (build_styled_svg("clip-path: circle(40%)"), "clip-path: circle()"),
        (build_styled_svg("stroke-width: calc(1px + 1%)"), "stroke-width: calc()"),
        (build_styled_svg("width: 50vw"), "width: 50vw"),
        (build_styled_svg("transform: rotateY(40deg)"), "rotatey(40deg)"),
        (build_styled_svg("stroke: red; vector-effect: non-scaling-stroke"), "non-scaling-stroke"),
        (build_svg('<text y="20" style="text-transform: uppercase">a</text>'), "text-transform"),
        (build_svg("<style>@media (min-width: 9px){rect{fill:red}}</style>"), "@media (min-width: 9px)"),
        (build_svg("<style>@layer a{rect{fill:red}}</style>"), "@layer"),
        (build_svg("<style>g{rect{fill:red}}</style>"), "nested CSS rule"),
        (build_svg('<circle id="a" r="9" fill="var(--c)"/><use href="#a" style="--c:red"/>'), "var(--c) through <use>"),
        (
            build_svg("<switch><foreignObject><p>Great hall</p></foreignObject><text>Great...</text></switch>"),
            "foreignObject",
        ),
        (build_styled_svg("".join(f"--v{n}:var(--v{n + 1},a) var(--v{n + 1},a);" for n in range(40))), "intricate"),
    ]
    findings = make_case_book(make_illustrated_rows(source for source, _ in cases)).findings
    for row, (finding, (_, expected)) in enumerate(zip(findings, cases, strict=True), 2):
        assert (finding.code, finding.cell) == ("bad-image", f"R{row}") and expected in finding.message


def test_catalogue_embeds_the_svg_without_hidden_content():
    write_text_file("art.svg", build_svg("".join(HIDDEN_CONTENT.values()), 'content="SECRET"'))
    published = clean_source(build_svg("".join(HIDDEN_CONTENT.values()), 'content="SECRET"'))
    catalogue = make_book(make_weapon_row(Image="art.svg")).render("html")["index.html"]
    assert "SECRET" not in published and base64.b64encode(published.encode()) in catalogue


def test_negligible_stroke_width_becomes_zero():
    assert 'stroke-width="0"' in clean_source(build_styled_svg("stroke: black; stroke-width: 2.35099e-37"))


def test_pixelated_image_rendering_stays_in_the_style_attribute():
    assert 'style="image-rendering:pixelated"' in clean_source(build_styled_svg("image-rendering: pixelated"))
