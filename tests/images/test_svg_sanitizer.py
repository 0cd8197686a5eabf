"""Sanitizing SVG files, both as drawing programs save them and with unsafe content."""

import base64
import io
import re

import pypdfium2
import pytest
from PIL import Image

from madminute.findings.errors import DataError
from madminute.images.svg_sanitizer import sanitize_svg
from support.case_books import (
    collect_findings_per_row,
    encode_image,
    make_case_book,
    make_illustrated_rows,
)
from support.factories import extract_page_texts, make_book, make_weapon_row, write_text_file

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
GREEN = '<rect width="300" height="200" fill="#00ff00"/>'
ILLUSTRATOR = f"""<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">]>
<svg {NAMESPACES} xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 300 200" xml:space="preserve">
<style type="text/css">.st0{{clip-path:url(#edge);fill:#00FF00;}}</style>
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef xlink:href="#pgf"/></foreignObject>
<g i:extraneous="self"><defs><rect id="a" width="300" height="200"/></defs>
<clipPath id="edge"><use xlink:href="#a"/></clipPath><circle class="st0" cx="150" cy="100" r="170"/></g></switch>
<i:pgf id="pgf">private</i:pgf></svg>"""


def build_svg(content, size='viewBox="0 0 300 200"'):
    return f"<svg {NAMESPACES} {size}>{content}</svg>"


def build_image_element(image, **options):
    data_uri = f"data:image/jpeg;base64,{base64.encodebytes(encode_image(image, 'JPEG', **options)).decode()}"
    return f'<image width="300" height="200" preserveAspectRatio="none" xlink:href="{data_uri}"/>'


def build_nested_references(template):
    """Return nine copies of `template`, in which `{this}` is the copy's id and `{last}` is the previous id."""
    return "".join(template.format(this=f"p{level}", last=f"p{level - 1}") for level in range(1, 10))


def make_svg_book(source):
    return make_book(*make_illustrated_rows([source]))


def list_runs(flags):
    """Return the start and end index of each run of true `flags`."""
    return [match.span() for match in re.finditer(b"\x01+", bytes(flags))]


def test_an_svg_is_printed_with_its_aspect_ratio():
    sources = [
        build_svg(GREEN),
        build_svg(GREEN).encode("utf-16"),
        build_svg(GREEN, 'width="300" height="200"'),
        build_svg(GREEN, 'width="100%" height="100%" viewBox="0,0,300,200"'),
        build_svg(GREEN, 'width="90000mm" height="60000mm" viewBox="0 0 300 200"'),
        build_svg(f'<a xlink:href="elsewhere.html">{GREEN}</a>'),
        build_svg(build_image_element(Image.new("RGB", (30, 20), "#00ff00"))),
        ILLUSTRATOR,
    ]
    pdf = make_case_book(make_illustrated_rows(sources)).render("cards")["cards.pdf"]
    page = pypdfium2.PdfDocument(pdf)[0].render(scale=2).to_pil()
    red, green, _ = page.convert("RGB").split()
    is_green = Image.composite(green, Image.new("L", page.size), red.point(lambda level: 255 * (level < 9)))
    mask = is_green.point(lambda level: level > 245)
    aspect_ratios = []
    for left, right in list_runs(mask.getprojection()[0]):
        column = mask.crop((left, 0, right, mask.height))
        for top, bottom in list_runs(column.getprojection()[1]):
            [(start, end)] = list_runs(column.crop((0, top, column.width, bottom)).getprojection()[0])
            aspect_ratios.append((end - start) / (bottom - top))
    assert aspect_ratios == pytest.approx([1.5] * len(sources), abs=0.05)


@pytest.mark.parametrize(
    "content",
    [
        "<script>secret()</script>",
        '<g onload="secret()"/>',
        '<a href="javascript:secret()"><g/></a>',
        '<set attributeName="href" to="secret.png"/>',
        '<h:img xmlns:h="http://www.w3.org/1999/xhtml" src="secret.png"/>',
        '<switch><foreignObject><iframe src="secret.html"/></foreignObject></switch>',
        "<metadata>secret</metadata><!-- secret --><?xml-stylesheet href='secret.css'?>",
        '<g xml:base="secret/" xmlns:s="urn:editor" s:docname="secret.svg"/>',
    ],
)
def test_scripts_and_metadata_are_removed(content):
    sanitized = sanitize_svg(build_svg(content + GREEN).encode()).data
    assert b"secret" not in sanitized and b"#00ff00" in sanitized


def test_an_embedded_photograph_loses_its_metadata():
    sanitized = sanitize_svg(build_svg(build_image_element(Image.new("RGB", (9, 9)), comment=b"secret")).encode()).data
    image = base64.b64decode(sanitized.split(b"base64,")[1].split(b'"')[0])
    assert Image.open(io.BytesIO(image)).size == (9, 9) and b"secret" not in image


def test_check_rejects_an_unsafe_or_invalid_svg():
    cases = [
        (build_svg('<image href="photo.png"/>'), "another file"),
        (build_svg('<image xlink:href="../photo.png"/>'), "another file"),
        (build_svg('<image href="data:image/svg+xml;base64,PHN2Zy8+"/>'), "another file"),
        (build_svg('<use href="parts.svg#barrel"/>'), "another file"),
        (build_svg('<filter id="f"><feImage href="photo.png"/></filter><rect filter="url(#f)"/>'), "another file"),
        (build_svg('<rect style="fill: URL( parts.svg#wood )"/>'), "another file"),
        (build_svg('<style>@import "more.css";</style>'), "another file"),
        (build_svg("<style>@imp<desc/>ort 'more.css';</style>"), "another file"),
        (build_svg("<style>rect { fill: u\\72l(parts.svg#wood) }</style>"), "another file"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "weapons.csv">]>' + build_svg("<text>&a;</text>"), "entities"),
        ('<!DOCTYPE svg [<!ENTITY ns_a "aaaa"><!ENTITY ns_b "&ns_a;&ns_a;">]>' + build_svg("&ns_b;"), "entities"),
        (
            build_svg(build_nested_references('<g id="{this}">' + '<use href="#{last}"/>' * 10 + "</g>")),
            "too intricate",
        ),
        (
            build_svg(build_nested_references('<mask id="{this}">' + '<g mask="url(#{last})"/>' * 10 + "</mask>")),
            "too intricate",
        ),
        (
            build_svg(
                build_nested_references(
                    '<style>.{last}{{mask:url(#{last})}}</style><mask id="{this}">'
                    + '<g class="{last}"/>' * 10
                    + "</mask>"
                )
            ),
            "too intricate",
        ),
        (build_svg('<g id="a"><use href="#a"/></g>'), "too intricate"),
        (build_svg("<g>" * 5000 + "</g>" * 5000), "too intricate"),
        (build_svg("<flowRoot><flowPara>Luger</flowPara></flowRoot>"), "text to paths"),
        (build_svg(GREEN, ""), "viewBox"),
        (build_svg(GREEN, 'viewBox="0 0 nan 0"'), "viewBox"),
        (build_svg(GREEN)[:-9], "cut off"),
        ("<html>Not found</html>", "cannot be opened as an image"),
    ]
    row_findings = collect_findings_per_row(make_illustrated_rows(source for source, _ in cases))
    for [finding], (source, expected) in zip(row_findings, cases, strict=True):
        assert finding.code == "bad-image" and expected in finding.message, source


def test_text_in_a_missing_font_uses_a_fallback():
    book = make_svg_book(build_svg('<text y="99" font-size="40" font-family="Gill Sans">Пистолет</text>'))
    assert "Пистолет" in extract_page_texts(book.render("cards")["cards.pdf"])[0]


def test_text_that_no_font_has_is_reported_at_its_cell():
    with pytest.raises(DataError) as raised:
        make_svg_book(build_svg('<text y="99">拳<tspan>銃</tspan></text>')).render("cards")
    (finding,) = raised.value.findings
    assert finding.code == "bad-image" and "拳 (U+62F3), 銃 (U+9283)" in finding.message


def test_a_template_can_name_an_svg():
    write_text_file("logo.svg", build_svg('<text y="99" font-size="40">Armoury</text>'))
    write_text_file("templates/own.typ.j2", '#image({{ picture("logo.svg") }})')
    assert "Armoury" in extract_page_texts(make_book(make_weapon_row()).render("own")["own.pdf"])[0]
