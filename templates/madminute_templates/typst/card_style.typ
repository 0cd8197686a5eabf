// The sizes, lines and small parts that card blocks share.
// They are built of stacks and blocks, which Typst lays out once for all the cards that share them.
// A grid or a `place` is laid out afresh on every card.
#import "theme.typ": *
#import "fitting.typ": *
#import "ornaments.typ": chamfered

// Text keeps this far from the cut: a little more than print-on-demand firms ask for.
#let margin = 10pt
// Colour runs this far past the text. A sheet or an image keeps as much of it as it needs.
#let overrun = margin + 20pt
// The height of capitals and figures, in ems.
#let cap = 0.7

#let thin-line = 0.4pt + hairline

// A block is told about its face in a `look`, which `face.typ` makes.
#let scaled(look, size) = calc.max(look.small, size * look.scale)

// Typst reuses a call's result only if its arguments are the same, so what has no colour is told none.
#let without-hue(look) = (..look, hue: none)

// The label tells a block from the Typst that a project's template writes itself. Labels slow Typst down, so the
// built-in templates go without.
#let card-block(look, below, ..options, body) = {
  let whole = block(width: 100%, breakable: false, below: below, ..options, body)
  if look.is-own [#whole<card-block>] else { whole }
}

// Each line is an array of parts that stand side by side.
#let in-lines(lines, across, down) = {
  let stacks = ()
  for parts in lines { stacks.push(stack(dir: ltr, spacing: across, ..parts)) }
  stacks.join(v(down))
}

// The body, over a drawing that takes no room.
#let over(drawing, body) = block(height: 0pt, drawing) + body

// A card block that is a ground for figures, in the theme's shape.
#let panel(look, below, height, body) = {
  let sized = card-block.with(look, below, width: look.width, height: height)
  let body = align(center + horizon, body)
  if not filled { return sized(stroke: thin-line, radius: 1.5pt, body) }
  if ornament == "dossier" { return sized(stroke: 0.6pt + ink, body) }
  if ornament != "chrome" { return sized(fill: tint, radius: 2pt, body) }
  sized(over(chamfered(look.width, height, 5pt, fill: tint, stroke: 0.5pt + look.hue), block(width: 100%, height: height, body)))
}

#let caption(look, words, room, fill: muted, lines: 1) = fit(upper(words), room, look.small, lines: lines, fill: fill, ..caps)
#let small-print(look, words, room, fill: muted) = fit(words, room, look.small, fill: fill)

#let figure-column(look, count) = 0.56 * look.width / calc.max(2, count)

// A small heading. Any asides stand over the right-hand columns of the rows that follow.
#let heading-line(look, words, asides) = {
  let words = caption(look, words, look.width, fill: look.hue)
  let spare = (look.width - measure(words).width - 4pt) / calc.max(1, asides.len())
  let column = if asides.len() > 1 { calc.min(spare, figure-column(look, asides.len())) } else { spare }
  let asides = for aside in asides {
    box(width: column, align(right, fit(aside, column - 1pt, look.small, lines: 2, fill: muted)))
  }
  block(width: 100%, stroke: (bottom: 0.5pt + look.hue), inset: (bottom: 2.2pt), words + h(1fr) + asides)
}
