// Laying out prose. It comes as data: blocks, each with a `kind`, whose paragraphs are lists of spans.
#import "book_style.typ": *
#import "book_tables.typ": tables-of
#import "fitting.typ": starts-right-to-left

#let linked(address, body) = {
  if not address.starts-with("#") { return link(address, text(fill: accent, body)) }
  context {
    let target = location-of(address.slice(1))
    if target == none { body } else { link(target, text(fill: accent, body)) }
  }
}

#let trailing-space-pattern = regex(" $")

// The page of the target of `address`, unless that is this page. Printing the number can move it to the target's page,
// and the layout would then never converge. So one that was omitted and is needed again stays for good.
#let format-page-reference(address, before-page, after-page) = context {
  let previous = query(selector(<page-reference>).after(here())).at(0, default: (value: "new")).value
  let target = location-of(address.slice(1))
  let is-needed = target != none and target.page() != here().page()
  let status = if previous == "pinned" or (previous == "omitted" and is-needed) { "pinned" } else if (
    is-needed or previous == "new"
  ) { "printed" } else { "omitted" }
  [#metadata(status)<page-reference>]
  if status != "omitted" {
    let number = if target == none { "00" } else { str(page-of(target)) }
    // The number stays on one line with the word before it.
    before-page.replace(trailing-space-pattern, "\u{a0}") + number + after-page
  }
}

#let get-icon-box(icon) = context {
  let width = if icon.width > 0 { icon.width * 1pt } else { 1em.to-absolute() * calc.min(icon.aspect, 6) }
  let height = width / icon.aspect
  // `baseline` centres the icon on the capitals, and `inset` keeps one of the default size from spreading the lines.
  let drawing = image(icon.path, width: width, height: height, alt: icon.alt)
  box(inset: (x: 0.6pt, y: -0.17em), baseline: height / 2 - 0.5em, on-light-ground(drawing, outset: 0.6pt))
}

#let span-of(span) = {
  if "icon" in span { return get-icon-box(span.icon) }
  if "footnote" in span { return footnote(h(2pt) + span.footnote.map(span-of).join()) }
  let body = contained(span.text)
  if span.len() == 1 { return body }
  if "code" in span { body = text(0.82em, font: ("DejaVu Sans Mono", ..body-font), hyphenate: false, body) }
  if "italic" in span { body = emph(body) }
  if "bold" in span { body = strong(body) }
  if "struck" in span { body = strike(body) }
  if "highlighted" in span { body = highlight(fill: blend(accent, 22%, page-colour), body) }
  if "link" in span { body = linked(span.link, body) }
  if "page_reference" in span { body += format-page-reference(span.link, ..span.page_reference) }
  body
}

// Typst takes the style of footnotes from the top of the document.
#let with-footnote-style(body) = {
  set footnote.entry(separator: line(length: 48pt, stroke: 0.5pt + muted), clearance: 14pt, gap: 6pt, indent: 0pt)
  show footnote.entry: set text(8pt, font: prose-font, fill: ink)
  show footnote.entry: set par(justify: false, leading: 0.55em)
  body
}

#let paragraph-of(spans) = {
  let body = spans.map(span-of).join()
  if spans.first().text.contains(starts-right-to-left) { text(dir: rtl, par(body)) } else { par(body) }
}

#let picture-of(picture, room, tallest) = block(above: 14pt, below: 14pt, breakable: false, width: 100%, {
  let width = if picture.relative_width > 0 { picture.relative_width * room } else { picture.width * 1pt }
  // A requested width may exceed the default limit on height.
  let (width, height) = if width == 0pt { (room, tallest) } else { (calc.min(width, room), 1.8 * tallest) }
  align(center, on-plate(picture, width, height, picture.alt))
  if picture.caption != "" {
    set par(justify: false)
    block(above: 7pt, width: 100%, align(center, text(8pt, font: body-font, fill: muted, contained(picture.caption))))
  }
})

#let get-title-block(spans) = block(sticky: true, above: 1.2em, below: 0.85em, {
  set par(justify: false)
  text(fill: accent, hyphenate: false, ..display, paragraph-of(spans))
})

#let aside-of(body) = block(
  width: 100%, above: 12pt, below: 12pt, inset: (x: 12pt, y: 11pt), fill: tint,
  stroke: if ornament == "dossier" { (paint: muted, thickness: 0.5pt, dash: "densely-dashed") } else {
    (left: 2pt + accent)
  },
  text(0.94em, body),
)

// A short column takes what it needs. The others share the rest, though not in proportion, since they can wrap.
#let widths-for(lengths) = lengths.map(length => {
  if length <= 10 and calc.max(..lengths) > 10 { auto } else { calc.pow(calc.min(length, 100) + 4, 0.75) * 1fr }
})

// A table of many columns is set as the weapons' tables are, in plain text, so that it is sure to fit.
#let is-a-stat-table(part) = part.lengths.len() > 6 and part.rows.flatten().all(it => {
  it.kind == "paragraph" and it.spans.all(span => ("icon", "footnote", "link").all(key => key not in span))
})
#let as-stat-table(part, room) = {
  let text-in(cell) = cell.map(paragraph => paragraph.spans.map(span => span.text)).flatten().join(default: "")
  let (headers, ..rows) = part.rows.map(row => row.map(text-in))
  set text(font: body-font, hyphenate: false)
  set par(justify: false)
  let rows = rows.map(cells => (cells: cells, notes: (), index: none, weapon_id: none))
  context tables-of(headers, rows, 0, headers.map(_ => ""), room)
}

// `cells` are laid out already. The first row holds the headers.
#let table-of(cells, alignments, lengths, is-breakable) = block(above: 12pt, below: 14pt, breakable: is-breakable, {
  set text(8.2pt, font: body-font)
  set par(justify: false, leading: 0.5em)
  let (headers, ..rows) = cells
  table(
    columns: widths-for(lengths),
    align: alignments.map(name => (left: left, center: center, right: right).at(name)),
    inset: (x: 5pt, y: 5pt),
    fill: (_, row) => if row == 0 { band } else if calc.even(row) { tint },
    stroke: (_, row) => if not filled { (bottom: if row == 0 { 0.8pt + ink } else { 0.3pt + hairline }) },
    table.header(..headers.map(header => text(7pt, fill: band-text, ..caps, upper(header)))),
    ..rows.flatten().map(cell => table.cell(breakable: true, cell)),
    table.hline(stroke: 0.6pt + ink),
  )
})

#let heading-of(part, size) = {
  let (size, colour, above) = if part.level == 2 { (1.45 * size, accent, 24pt) } else { (1.08 * size, ink, 16pt) }
  show heading: set text(size, fill: colour, hyphenate: false, ..display)
  set par(justify: false, leading: 0.4em)
  let body = heading(level: part.level, outlined: false, bookmarked: part.level == 2, contained(part.text))
  block(above: above, below: 10pt, sticky: true, [#body#if part.id != "" { anchor(part.id) }])
}

// `indent` is kept clear on the left by all but headings and tables.
#let blocks-of(blocks, room, size, tallest, indent: 0pt) = for part in blocks {
  let inner(blocks, narrower) = blocks-of(blocks, room - indent - narrower, size, tallest)
  if part.kind == "heading" {
    heading-of(part, size)
  } else if part.kind == "picture" and part.path == "" {
    // The image is invalid, which is already an error.
  } else if part.kind == "table" and is-a-stat-table(part) {
    as-stat-table(part, room)
  } else if part.kind == "table" {
    let narrower = room - indent - room / part.lengths.len()
    // A small table of short paragraphs is never split.
    let is-small = part.rows.len() <= 6 and part.lengths.sum() < 120 and part.rows.flatten().len() <= 24
    let is-breakable = not is-small or part.rows.flatten().any(it => it.kind != "paragraph")
    table-of(part.rows.map(row => row.map(cell => inner(cell, narrower))), part.alignments, part.lengths, is-breakable)
  } else {
    let body = if part.kind == "paragraph" and part.is_title {
      get-title-block(part.spans)
    } else if part.kind == "paragraph" {
      paragraph-of(part.spans)
    } else if part.kind == "picture" {
      picture-of(part, room - indent, tallest)
    } else if part.kind == "items" {
      let items = part.items.map(item => inner(item, 16pt))
      set par(spacing: 0.8em)
      let listed = if part.start == none { list(..items) } else { enum(start: part.start, ..items) }
      block(width: 100%, above: 0.8em, below: 1.2em, listed)
    } else if part.kind == "aside" {
      aside-of(inner(part.blocks, 24pt))
    } else if part.kind == "verbatim" {
      set par(justify: false)
      aside-of(text(0.8em, font: ("DejaVu Sans Mono", ..body-font), hyphenate: false, contained(part.text)))
    } else {
      block(above: 16pt, below: 16pt, width: 100%, align(center, theme-rule(48pt, accent, weight: 1.6pt)))
    }
    if indent == 0pt { body } else { block(width: 100%, spacing: 1.2em, inset: (left: indent), body) }
  }
}

#let prose(blocks, room, size, tallest: 260pt, indent: 0pt, justify: true) = {
  set text(size, font: prose-font, hyphenate: justify, costs: (hyphenation: 150%))
  set par(justify: justify, leading: 0.62em, spacing: 1.2em)
  set list(marker: text(fill: accent)[•], indent: 2pt, body-indent: 7pt, spacing: 0.8em)
  set enum(indent: 2pt, body-indent: 6pt, spacing: 0.8em)
  blocks-of(blocks, room, size, tallest, indent: indent)
}

// On a large page, lines of the full width would be too long to read.
#let chapter-prose(file) = context {
  let m = metrics()
  prose(json(file), m.width, m.prose-size + 0.4pt, tallest: 0.45 * m.height, indent: 0.6 * m.side)
}

#let remark(words) = block(above: 8pt, below: 10pt, sticky: words.len() < 500, {
  text(8.5pt, fill: muted, contained(words))
})
