// The book's measurements, and the small parts that its blocks share.
#import "theme.typ": *
#import "fitting.typ": may-break
#import "ornaments.typ": *

// How far colour runs past the cut. It is more than any printer's bleed.
#let overrun = 24pt

// `setup` sets this gutter between the page's columns only in the compact layout, which `metrics` detects by it.
#let compact-gutter = 16pt

// In the spacious layout, large pages have a side column for pictures.
#let metrics-for(width, height, is-compact, column-count: 1) = {
  let is-large = width > 500pt
  // Running heads and page numbers stay half an inch from the cut.
  let margin = if is-large and not is-compact { (inside: 58pt, outside: 48pt, top: 66pt, bottom: 60pt) } else {
    (inside: 50pt, outside: 38pt, top: 61pt, bottom: 56pt)
  }
  let full-width = width - margin.inside - margin.outside
  (
    is-large: is-large,
    is-compact: is-compact,
    margin: margin,
    full-width: full-width,
    // The width of one of the page's columns.
    width: (full-width - (column-count - 1) * compact-gutter) / column-count,
    height: height - margin.top - margin.bottom,
    // The side column, with the gap that follows it.
    side: if is-large and not is-compact { 180pt } else { 0pt },
    // Display type and space are in proportion to the page.
    scale: width / 595pt,
    prose-size: if is-compact { 9.2pt } else if is-large { 10.2pt } else { 9.8pt },
  )
}

// This needs a context.
#let metrics() = metrics-for(page.width, page.height, columns.gutter == compact-gutter, column-count: page.columns)

// The `origin` of text that comes from a setting.
#let setting(key) = (none, "setting." + key)

#let blend(colour, share, ground) = color.mix((colour, share), (ground, 100% - share), space: rgb)

#let label-text(words, colour, size: 6.5pt) = text(size, fill: colour, ..caps, upper(words))

// Chrome shouts its titles.
#let in-title-case(words) = if ornament == "chrome" { upper(words) } else { words }

// An editor's words. One that is too long for any line may break anywhere.
#let very-long-word = regex("\S{28,}")
#let contained(words) = {
  if words.len() < 28 or not words.contains(very-long-word) { return words }
  show very-long-word: word => word.text.clusters().join(may-break)
  words
}

// `front` drawn over `back`, which is `height` tall. Typst can reuse a stack that it has laid out, but not a `place`.
#let over(back, height, front) = stack(back, -height, front)

// Four right angles, or the four triangles that hold a photograph in an album.
#let corners(width, height, arm, closed: false, ..paint) = curve(..paint, ..for (x, y, across, down) in (
  (0pt, 0pt, arm, arm), (width, 0pt, -arm, arm), (width, height, -arm, -arm), (0pt, height, arm, -arm),
) {
  (curve.move((x + across, y)), curve.line((x, y)), curve.line((x, y + down)))
  if closed { (curve.close(mode: "straight"),) }
})

// The theme's mount for a picture or a drawing.
#let mounted(width, height, hue, body) = {
  let mount = if not filled {
    rect(width: width, height: height, stroke: 0.4pt + hairline)
  } else if ornament == "dossier" {
    let card = rect(width: width, height: height, fill: blend(white, 55%, page-colour), stroke: 0.4pt + hairline)
    over(card, height, corners(width, height, 9pt, closed: true, fill: muted, stroke: none))
  } else if ornament == "chrome" {
    chamfered(width, height, 10pt, fill: tint, stroke: 0.5pt + blend(hue, 50%, tint))
  } else {
    rect(width: width, height: height, fill: tint)
  }
  over(mount, height, block(width: width, height: height, align(center + horizon, body)))
}

// A picture, as large as fits.
#let fitted(picture, width, height, alt) = {
  let width = calc.min(width, height * picture.aspect)
  image(picture.path, width: width, height: width / picture.aspect, alt: alt)
}

// A weapon's image, with its `alt`, for a cover or an opener. It is enlarged beyond an entry's size only up to 300 dpi.
#let draw-weapon-art(art, width, height, ground) = {
  let pixel-width = art.image.pixels_wide
  let max-width = if pixel-width == none { width } else { calc.max(154pt, pixel-width * 1in / 300) }
  on-plate(art.image, calc.min(width, max-width), height, art.alt, ground: ground)
}

// Fine lines across a ground, like squared paper.
#let mesh(width, height, step, colour) = curve(stroke: 0.4pt + colour, ..{
  for at in range(calc.ceil(width / step)) { (curve.move((at * step, 0pt)), curve.line((at * step, height))) }
  for at in range(calc.ceil(height / step)) { (curve.move((0pt, at * step)), curve.line((width, at * step))) }
})

// These need a context. A weapon's entry and a chapter's headings can be linked to, if they are in this document.
#let anchor(id) = label("book:" + id)
#let page-of(target) = counter(page).at(target).first()
#let location-of(id) = query(anchor(id)).map(found => found.location()).at(0, default: none)

#let cross-reference(name, id, before-page, after-page) = context {
  let target = location-of(id)
  if target == none { contained(name) } else {
    link(target)[#contained(before-page)#page-of(target)#after-page]
  }
}
