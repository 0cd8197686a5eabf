// A weapon's stat block. Each stat is a label, a value, a caption and a field key. These functions need a context.
#import "book_style.typ": *
#import "fitting.typ": fit, smallest-text, wrap

#let figure-style = if ornament == "dossier" { (font: label-font, weight: 700, tracking: -0.04em) } else if (
  ornament == "chrome"
) { display } else { bold }

// Typst reuses a call with equal arguments, so a stat that is too short to overflow is drawn without its weapon's `id`.
#let get-overflow-id(id, (label, value, caption, _), width, label-size, value-size) = {
  if calc.max(calc.max(label.len(), caption.len()) * label-size, value.len() * value-size) > width - 4pt { id }
}

#let tile((label, value, caption, key), id, width, has-captions, hue, is-compact) = {
  let strip(height, body, ..paint) = block(width: width, height: height, ..paint, align(center + horizon, body))
  let fit = fit.with(origin: (id, key))
  let (label-size, label-height, value-height) = if is-compact { (6pt, 9pt, 12.5pt) } else { (6.5pt, 12pt, 16pt) }
  let title(colour) = fit(upper(label), width - 2pt, label-size, least: 4pt, fill: colour, ..caps)
  let value-size = (if ornament == "dossier" { 12pt } else { 13.5pt }) * if is-compact { 0.76 } else { 1 }
  let figure = fit(value, width - 4pt, value-size, ..figure-style)
  let body = if not has-captions { strip(value-height + 3pt, figure) } else {
    stack(strip(value-height, figure), strip(6pt, fit(caption, width - 2pt, 6.2pt, least: 4pt, fill: muted)), 1pt)
  }
  let height = label-height + value-height + if has-captions { 8pt } else { 4pt }
  if ornament == "plain" and filled {
    let title-strip = strip(label-height, title(page-colour), fill: hue)
    return stack(title-strip, strip(height - label-height, body, fill: tint))
  }
  let face = stack(2pt, strip(label-height - 2pt, title(hue)), body, 1pt)
  if ornament == "chrome" { return over(chamfered(width, height, 5pt, fill: band), height, face) }
  block(stroke: 0.6pt + ink, face)
}

// The figures that are rolled or counted at the table. A long one takes more of the width, and too many take two rows.
#let tiles(entry, width, hue, is-compact: false) = if entry.figures != () {
  let gap = if ornament == "dossier" or not filled { 0pt } else if is-compact { 1pt } else { 2pt }
  let weights = entry.figures.map(((label, value, caption, _)) => {
    calc.max(5, 0.9 * label.len(), 1.1 * value.len(), 0.65 * caption.len())
  })
  let unit = (width - gap * (weights.len() - 1)) / weights.sum()
  if unit < 3.9pt {
    let rows = entry.figures.chunks(calc.ceil(weights.len() / 2))
    return stack(spacing: gap, ..rows.map(row => tiles((..entry, figures: row), width, hue, is-compact: is-compact)))
  }
  let has-captions = entry.figures.any(((_, _, caption, _)) => caption != "")
  stack(dir: ltr, spacing: gap, ..entry.figures.zip(weights).map(((stat, weight)) => {
    let width = weight * unit
    tile(stat, get-overflow-id(entry.id, stat, width, 4pt, smallest-text), width, has-captions, hue, is-compact)
  }))
}

#let detail((label, value, _, key), id, width) = {
  let wrap = wrap.with(origin: (id, key))
  let room = width - 3pt
  // The stats' own short labels take one width, so that their values line up.
  let caption = if label.len() <= 3 { box(width: 21pt, label-text(label, muted)) } else {
    wrap(upper(label), room, 6.5pt, fill: muted, ..caps) + [ ] + h(2pt)
  }
  block(width: width, inset: (y: 3.6pt, right: 3pt), caption + wrap(value, room, 8.4pt))
}

#let rule-under = (bottom: (paint: hairline, thickness: 0.4pt, dash: if ornament == "dossier" { "densely-dotted" }))

#let details(entry, width, across: 3, shares: auto) = block(width: width, {
  set par(leading: 0.45em)
  // The middle column has CON, whose words are the longest.
  let shares = if shares != auto { shares } else if across == 3 { (0.3, 0.38, 0.32) } else { (1 / across,) * across }
  for row in entry.details.chunks(across) {
    let cells = row.zip(shares).map(((stat, share)) => {
      detail(stat, get-overflow-id(entry.id, stat, share * width, 6.5pt, 8.4pt), share * width)
    })
    block(width: width, stroke: rule-under, stack(dir: ltr, ..cells))
  }
})

// Details in any order: three to a row if they fit, and each column in proportion to its longest stat.
#let draw-fitted-details(entry, width) = {
  let list-column-lengths(column-count) = range(column-count).map(index => calc.max(14, ..{
    entry.details.chunks(column-count).filter(row => index < row.len()).map(row => {
      let (label, value, ..) = row.at(index)
      1.2 * calc.max(3, label.len()) + value.len() + 2
    })
  }))
  let lengths = list-column-lengths(3)
  if lengths.sum() * 4.5pt > width { lengths = list-column-lengths(2) }
  details(entry, width, across: lengths.len(), shares: lengths.map(length => length / lengths.sum()))
}

#let stat-block(entry, width, hue) = {
  block(below: 2pt, tiles(entry, width, hue))
  details(entry, width)
}

#let length-of(stats) = stats.map(((label, value, ..)) => label.len() + value.len()).sum(default: 0)

#let stat-number-pattern = regex("(:|ACC|PEN|DC|ROF|CAP) [-+]?[0-9]")
#let range-band-pattern = regex("≤[^ ]{1,9}m/yd[^ ]{0,9}")

// A short stat or label is not split between lines, and a number stays with the colon or the stat's name before it.
#let labelled((label, value, ..), hue, label-size) = {
  let value = value.replace(stat-number-pattern, found => found.text.replace(" ", "\u{a0}"))
  let title = if label.len() < 24 { label.replace(" ", "\u{a0}") } else { contained(label) }
  let body = if not value.contains("m/yd") { contained(value) } else {
    show range-band-pattern: box
    contained(value)
  }
  let pair = label-text(title, hue, size: label-size) + "\u{a0}\u{a0}" + body
  if label.len() + value.len() < 30 { box(pair) } else { pair }
}

#let run-in(stats, hue, size: 7.5pt, above: 7pt) = if stats != () {
  let pairs = stats.map(stat => labelled(stat, hue, calc.clamp(0.8 * size.pt(), 6, 6.5) * 1pt))
  block(above: above, text(size, par(leading: 0.52em, pairs.join(h(1.1em, weak: true)))))
}

// Small print across a large page: a stat to a line, in two columns of about the same height. It cannot be split.
#let in-two-columns(stats, width, hue) = if stats != () {
  let (gutter, size) = (14pt, 7.5pt)
  let column-width = (width - gutter) / 2
  let pairs = stats.map(stat => text(size, labelled(stat, hue, 0.8 * size)))
  // The counts only balance the columns, so a short stat is not measured.
  let line-counts = stats.zip(pairs).map(((stat, pair)) => {
    if length-of((stat,)) * 0.55 * size < column-width { 1 } else { calc.ceil(measure(pair).width / column-width) }
  })
  let tallest(count) = calc.max(line-counts.slice(0, count).sum(), line-counts.slice(count).sum(default: 0))
  let count = range(stats.len(), 0, step: -1).sorted(key: tallest).first()
  set par(leading: 4.1pt, spacing: 4.1pt, hanging-indent: 7pt)
  set text(size)
  let column(pairs) = block(width: column-width, pairs.map(par).join())
  block(above: 7pt, inset: (top: 5pt), stroke: (top: rule-under.bottom), breakable: false, {
    stack(dir: ltr, spacing: gutter, column(pairs.slice(0, count)), column(pairs.slice(count)))
  })
}
