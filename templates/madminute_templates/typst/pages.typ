// The blocks of the sheets: the `pages.` names of the manual.
// Those with many rows take the name of a data file, which is read only if the block is laid out.
#import "theme.typ": *
#import "fitting.typ": *
#import "ornaments.typ": *
#import "pieces.typ": cut, elsewhere, link-to, piece
#import "tables.typ": data-table

#let gutter = 20pt

// The page itself.
#let setup(body) = {
  let footer = layout(size => if counter(page).get().first() > 1 {
    let has-room = not is-wider(design.title, size.width - 40pt, 7.5pt)
    if has-room { text(7.5pt, fill: muted, design.title) }
    h(1fr)
    text(8.5pt, ..bold, counter(page).display())
  })
  set page(margin: (x: 38pt, top: 44pt, bottom: 52pt), footer: footer)
  show std.heading: set text(16pt, fill: accent, ..display)
  show std.heading: set block(above: 22pt, below: 9pt)
  body
}

#let paragraph(words, origin) = if words != "" {
  block(above: 8pt, below: 9pt, sticky: words.len() < 500, layout(size => {
    set par(leading: 0.6em)
    wrap(words, size.width, 8.6pt, origin: origin, fill: muted)
  }))
}

// At the top of a page, its colour runs to the paper's edge.
#let title(title, subtitle, remark, origins) = {
  let (title-origin, subtitle-origin, remark-origin) = origins
  layout(size => {
    let reach = 100pt
    let is-first = here().position().y < 80pt
    block(
      width: 100%, fill: band, below: 0pt,
      inset: (top: 120pt, bottom: 34pt), outset: (x: reach, top: if is-first { reach } else { 0pt }),
      stack(
        spacing: 20pt,
        par(leading: 0.45em, fit(
          title, size.width, 44pt, lines: 4, least: 18pt, origin: title-origin, fill: band-text, ..display,
        )),
        fit(subtitle, size.width, 15pt, lines: 3, least: 10pt, origin: subtitle-origin, fill: band-soft),
      ),
    )
    place(dx: -reach, theme-rule(size.width + 2 * reach, accent, weight: 4pt))
  })
  v(18pt)
  paragraph(remark, remark-origin)
}

#let heading(words, new-page) = {
  if new-page { pagebreak(weak: true) }
  show std.heading: set text(16pt, fill: accent, ..display)
  show std.heading: it => block(above: 22pt, below: 9pt, sticky: true, layout(size => {
    if ornament == "chrome" { slashes(3, 10.5pt, accent) + h(6pt) }
    wrap(words, size.width - 40pt, 16pt)
    if ornament == "dossier" { block(above: 5pt, theme-rule(size.width, accent, weight: 2pt)) }
  }))
  std.heading(words)
}

// A line of the contents or of the index.
#let listing-line(words, page, target, size, room) = link(target, block(
  width: 100%, spacing: 0pt, inset: (y: 0.42 * size), stroke: (bottom: 0.4pt + hairline), breakable: false,
  box(width: room - 3 * size, wrap(words, room - 3 * size, size)) + h(1fr) + text(size, ..bold, str(page)),
))

#let contents(title) = {
  let line(words, page, target) = layout(size => listing-line(words, page, target, 10.5pt, size.width))
  block(above: 26pt, below: 8pt, sticky: true, text(16pt, fill: accent, ..display, title))
  show outline.entry: it => {
    let (body, at) = (it.element.body, it.element.location())
    if body.has("text") { line(body.text, counter(page).at(at).first(), at) } else { it }
  }
  context {
    let headings = elsewhere.get().headings
    if headings == none { outline(title: none) } else {
      for (words, page) in headings { line(words, page, link-to(page)) }
    }
  }
  pagebreak(weak: true)
}

#let table(file) = layout(size => {
  let (headers, rows, text_column_count, field_keys) = json(file)
  data-table(headers, rows, text_column_count, field_keys, size.width)
})

// Items down several columns. They are balanced if they fit on one page.
#let in-columns(count, size, items) = {
  if items == () { return }
  let balanced = grid(
    columns: (1fr,) * count, gutter: gutter, ..items.chunks(calc.ceil(items.len() / count)).map(array.join),
  )
  let fits = items.len() < 80 * count and measure(balanced, width: size.width).height < size.height - 80pt
  if fits { block(breakable: false, balanced) } else { columns(count, gutter: gutter, items.join()) }
}

// A bar longer than the scale is broken.
#let chart(file) = layout(size => {
  let (bars, scale) = json(file)
  let half = (size.width - gutter) / 4
  let longest = half - 22pt
  let bar((name, type, shots, printed)) = {
    let paint = if filled { (fill: hue-of(type)) } else { (stroke: 0.5pt + hue-of(type)) }
    let shape = box(width: calc.max(0.6pt, longest * calc.min(1, shots / scale)), height: 7.4pt, baseline: 1.3pt, ..paint,
      if shots > scale { place(right, dx: -7pt, dy: -0.5pt, rect(width: 2pt, height: 8.4pt, fill: page-colour)) })
    block(spacing: 0pt, inset: (y: 1.9pt), breakable: false, {
      box(width: half - 5pt, align(right, wrap(name, half - 5pt, 7.4pt)))
      h(5pt) + shape + h(3pt) + text(7.4pt, ..bold, printed)
    })
  }
  set par(leading: 0.45em)
  in-columns(2, size, bars.map(bar))
})

#let index() = layout(size => {
  let own = query(selector(<index-entry>).before(here())).map(entry => {
    (..entry.value, page: counter(page).at(entry.location()).first(), target: entry.location())
  })
  let earlier = elsewhere.get().entries.map(entry => (..entry, target: link-to(entry.page)))
  let room = (size.width - 2 * gutter) / 3
  let lines = (earlier + own).sorted(key: entry => entry.key).map(entry => {
    listing-line(entry.name, entry.page, entry.target, 7.8pt, room)
  })
  set par(leading: 0.45em)
  in-columns(3, size, lines)
})
