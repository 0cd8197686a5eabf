// The page: mirrored margins, running heads, page numbers and thumb tabs.
#import "book_style.typ": *
#import "fitting.typ": is-wider

// Marks where a chapter, a section or another part of the book starts. Only chapters and sections have a number.
#let part(title, number, opens: true) = [#metadata((title: title, number: number, opens: opens))<book-part>]

// In a book that is set in pieces, the part that this piece begins in.
#let continued(title, number) = part(title, number, opens: false)

#let is-recto() = calc.odd(counter(page).get().first())

// Whether `location` is at the top of its page. The tolerance is more than any bleed.
#let is-at-page-top(location, m) = location.position().y < m.margin.top + 20pt

// The part for this page's running head, which is none under a spacious opener. `has-banner` is for an opener lower down.
#let current-part(m) = {
  let next = query(selector(<book-part>).after(here())).at(0, default: none)
  let starts-here = next != none and next.location().page() == here().page()
  let last = query(selector(<book-part>).before(here())).at(-1, default: none)
  if starts-here and (last == none or is-at-page-top(next.location(), m)) {
    let has-head = not next.value.opens or (m.is-compact and next.value.number != none)
    if has-head { (..next.value, has-banner: false) }
  } else if last != none { (..last.value, has-banner: starts-here and not m.is-compact) }
}

#let two-figures(number) = if number < 10 { "0" + str(number) } else { str(number) }

// Each part's tab is a step further down the outer edge, so that the closed book shows them.
#let thumb-tab(number, recto, m) = {
  let (width, height) = (if m.is-large { 22pt } else { 19pt }, 34pt * m.scale + 6pt)
  let steps = calc.floor(m.height / height)
  let (fill, colour) = if not filled { (none, ink) } else if ornament == "dossier" { (band, band-text) } else {
    (accent, page-colour)
  }
  let (whole, tall) = (width + overrun, height - 4pt)
  let shape = if ornament == "chrome" { chamfered(whole, tall, 6pt, fill: fill) } else {
    let radius = if ornament == "dossier" { 6pt } else { 0pt }
    rect(width: whole, height: tall, fill: fill, radius: radius, stroke: if not filled { 0.5pt + ink })
  }
  let x = if recto { m.width + m.margin.outside - width } else { -m.margin.outside - overrun }
  place(top + left, dx: x, dy: m.margin.top + calc.rem(number - 1, steps) * height, shape)
}

#let running-head(m) = context {
  let part = current-part(m)
  if part == none { return }
  let recto = is-recto()
  if part.number != none and not part.has-banner { thumb-tab(part.number, recto, m) }
  let words = upper(if recto { part.title } else { design.title })
  let line = if not is-wider(words, m.width - 30pt, 7pt, ..caps) { label-text(words, muted, size: 7pt) }
  if ornament == "chrome" {
    let mark = slashes(3, 5pt, accent)
    line = if recto { line + h(6pt) + mark } else { mark + h(6pt) + line }
  }
  let dash = if ornament == "dossier" { "densely-dashed" }
  block(width: 100%, inset: (bottom: 5pt), stroke: (bottom: (paint: hairline, thickness: 0.4pt, dash: dash)), {
    align(if recto { right } else { left }, line)
  })
}

#let folio() = context {
  let number = counter(page).get().first()
  if ornament == "dossier" { return align(center, label-text("– " + str(number) + " –", ink, size: 8pt)) }
  align(if is-recto() { right } else { left }, text(9pt, fill: accent, ..display, str(number)))
}

// `sheet` gives the page's width and height once it is cut, and its bleed, in points; the `first` page's odd number;
// the document's `title`; and `is-compact`.
#let setup(sheet, body) = {
  let (width, height) = (sheet.width * 1pt, sheet.height * 1pt)
  let m = metrics-for(width, height, sheet.is-compact)
  set document(title: sheet.title)
  set page(
    width: width, height: height, margin: m.margin, bleed: sheet.bleed * 1pt,
    header: running-head(m), header-ascent: 13pt, footer: folio(), footer-descent: 13pt,
  )
  set text(9pt, region: if design.language == "en" and design.region == none { "gb" } else { design.region })
  set block(spacing: 0pt)
  set columns(gutter: compact-gutter) if m.is-compact
  // The blocks style each heading themselves.
  show heading: it => block(sticky: true, it.body)
  counter(page).update(sheet.first)
  body
}

#let new-page() = pagebreak(weak: true)

// A page with no running head or number.
#let bare-page = page.with(header: none, footer: none, columns: 1)
