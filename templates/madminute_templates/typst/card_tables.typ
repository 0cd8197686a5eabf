// The card blocks that a player looks things up in.
#import "theme.typ": *
#import "fitting.typ": *
#import "card_style.typ": *

#let heading(look, words, asides) = card-block(look, 1.2pt, heading-line(look, words, asides))

// The spacing above takes effect only under a heading, where it keeps the first line clear of the rule.
#let remark(look, words) = {
  card-block(look, look.gap + 1.5pt, above: calc.min(look.gap, 3.4pt), wrap(words, look.width, look.small))
}

// As many to a line as fit, and the lines of even length.
#let how-many-across(count, widest, room, most) = {
  let fit-across = calc.clamp(calc.floor(room / widest), 1, most)
  calc.ceil(count / calc.ceil(count / fit-across))
}

// In a tile with a name, several further figures go beside the main one, to save their lines.
#let figures-beside(name, others) = if name != none and others.len() > 1 { "(" + others.join("/") + ")" }

// A small panel: a name if there is one, a figure, any further figures in the face's colour, and an upper limit.
#let tile(look, width, (name, limit, figure, ..others), name-lines: ()) = {
  let (room, size, between) = (width - 1pt, scaled(look, 10pt), 2pt * look.scale)
  let line(size, body) = block(height: cap * size, align(bottom, body))
  let (figure, beside) = (fit(figure, room, size, ..bold), figures-beside(name, others))
  if beside != none { (figure, others) = (figure + h(1.5pt) + text(look.small, fill: look.hue, ..bold, beside), ()) }
  let lines = (
    ..(if name != none { (name,) } else { name-lines }).map(name => line(look.small, small-print(look, name, room))),
    line(size, figure),
    ..others.map(figure => line(look.small, fit(figure, room, look.small, fill: look.hue, ..bold))),
    line(look.small, small-print(look, limit, room)),
  )
  let height = lines.map(line => line.height + between).sum() + 1.4 * between
  block(width: width, height: height, radius: 1.5pt, fill: if filled { tint }, stroke: if not filled { thin-line }, {
    align(center + horizon, stack(spacing: between, ..lines))
  })
}

#let cells(look, cells) = {
  if cells == () { return }
  let captions = for (name, limit, ..) in cells { (name, limit) }
  let widest = calc.max(16pt * look.scale, width-of(captions.join("\n"), look.small) + 2pt)
  for (name, _, figure, ..others) in cells {
    let beside = figures-beside(name, others)
    if beside == none { continue }
    widest = calc.max(widest, width-of(figure, scaled(look, 10pt), ..bold) + width-of(beside, look.small, ..bold) + 3.5pt)
  }
  let across = how-many-across(cells.len(), widest, look.width + 1pt, 8)
  let tiles = cells.map(tile.with(look, (look.width + 1pt) / across - 1pt))
  card-block(look, look.gap, in-lines(tiles.chunks(across), 1pt, 1pt))
}

// Narrow tiles for `bands` with several sights: each name takes two lines, and the sights' bonuses share one.
#let draw-narrow-bands(look, bands) = {
  let narrow-bands = bands.map(((name, limit, figure, ..bonuses)) => {
    let (..first-words, last-word) = name.split(" ")
    (name-lines: (first-words.join(" ", default: ""), last-word), cell: (none, limit, figure, bonuses.join("/")))
  })
  let captions = for band in narrow-bands { (..band.name-lines, band.cell.at(1), band.cell.last()) }
  let across = how-many-across(bands.len(), width-of(captions.join("\n"), look.small) + 2pt, look.width + 1pt, 8)
  let width = (look.width + 1pt) / across - 1pt
  let tiles = narrow-bands.map(band => tile(look, width, band.cell, name-lines: band.name-lines))
  card-block(look, look.gap, in-lines(tiles.chunks(across), 1pt, 1pt))
}

// Without their names, most weapons' bands fit on one line.
#let ranges(look, bands) = {
  let has-name(band) = band.len() - 3 >= look.named-from-sights
  if look.narrow-bands and bands.any(has-name) { return draw-narrow-bands(look, bands) }
  cells(look, bands.map(band => (if has-name(band) { band.first() }, ..band.slice(1))))
}

// A name at the left and its figures at the right.
#let row(look, width, size, (origin, name, ..figures)) = {
  let column = figure-column(look, figures.len())
  let room = if figures.len() > 1 { column - 3pt } else { 0.7 * width }
  let figures = figures.map(figure => fit(figure, room, size, lines: 3, origin: origin, ..bold))
  let widths = (column,) * figures.len()
  if figures != () { widths.first() = calc.min(room, measure(figures.first()).width) + 3pt }
  let rest = width - widths.sum(default: 0pt)
  let columns = for (figure, width) in figures.zip(widths) { (block(width: width, inset: (left: 2.9pt), align(right, figure)),) }
  let name = fit(name, rest, size, lines: 4, origin: origin)
  pad(y: 1.3pt + 0.17 * look.gap, stack(dir: ltr, block(width: rest, name), ..columns))
}

// Lines of a name and its figures. With `across`, several go on a line if they all fit.
#let rows(look, rows, across) = {
  let (size, gutter) = (scaled(look, 7.2pt), 10pt)
  let width = (look.width + gutter) / across - gutter
  if across > 1 and rows.any(row => is-wider(row.slice(1).join(" "), width, calc.min(size, 1.05 * look.small), ..bold)) {
    (across, width) = (1, look.width)
  }
  card-block(look, look.gap, in-lines(rows.map(row.with(look, width, size)).chunks(across), gutter, 0pt))
}
