// The card blocks that show a weapon's own figures.
#import "theme.typ": *
#import "fitting.typ": *
#import "card_style.typ": *

#let large-figure(look, (origin, name, value, ..unit), width, size, is-first, has-units) = block(
  width: width, stroke: if not is-first { (left: thin-line) },
  align(center, {
    block(height: cap * look.small, caption(look, name, width - 1pt, fill: look.hue))
    block(height: cap * size + 3.6pt, align(bottom, fit(value, width - 4pt, size, origin: origin, ..bold)))
    if has-units {
      block(height: cap * look.small + 3.2pt, align(bottom, small-print(look, unit.join(default: ""), width - 1pt)))
    }
  }),
)

// Equal, if there is room. Otherwise each has what its small print needs, and the longer figures share the rest.
#let figure-widths(look, figures, size) = {
  let least = figures.map(((name, _, unit)) => 2pt + calc.max(
    width-of(upper(name), look.small, ..caps),
    width-of(unit, look.small),
  ))
  let wanted = figures.zip(least).map((((_, digits, _), least)) => 5pt + calc.max(least, 0.5 * size * digits))
  if calc.max(..wanted) * figures.len() <= look.width { return (look.width / figures.len(),) * figures.len() }
  let share = (look.width - least.sum()) / (wanted.sum() - least.sum())
  least.zip(wanted).map(((least, wanted)) => least + share * (wanted - least))
}

// Each is an origin, a name, a figure, and perhaps a word or two on what the figure counts.
#let figures(look, figures, size) = {
  if figures == () { return }
  let size = scaled(look, size * 1pt)
  // Most cards have the same shapes, whatever their figures.
  let shapes = for (_, name, value, ..unit) in figures { ((name, calc.max(2, value.clusters().len()), unit.join(default: "")),) }
  let widths = figure-widths(without-hue(look), shapes, size)
  let has-units = figures.map(array.len).contains(4)
  let parts = for (at, figure) in figures.enumerate() {
    (large-figure(look, figure, widths.at(at), size, at == 0, has-units),)
  }
  let height = cap * (look.small + size) + 11.6pt + if has-units { cap * look.small + 3.2pt } else { 0pt }
  panel(look, 0.6 * look.gap, height, stack(dir: ltr, ..parts))
}

// One labelled value. It takes half a line if it can.
#let detail(look, (origin, name, value)) = {
  let (size, half) = (scaled(look, 7.8pt), look.width / 2 - 3pt)
  let name = caption(look, name, 0.75 * look.width)
  let indent = calc.max(measure(name).width, 2.2 * look.small) + 3.5pt
  let is-wide = is-wider(value, half - indent, look.small, ..bold)
  let (width, lines) = if is-wide { (look.width, 3) } else { (half, 1) }
  let value = fit(value, width - indent, size, lines: lines, origin: origin, ..bold)
  let words = box(width: indent, name) + box(width: width - indent, value)
  let padding = 1.6pt + 0.2 * look.gap
  let height = if is-wide { auto } else { cap * size + 2 * padding }
  block(width: width, height: height, inset: (y: padding), stroke: (bottom: thin-line), align(bottom, words))
}

// The short ones come first, two to a line.
#let details(look, pairs) = {
  let (plain, halves, wide) = (without-hue(look), (), ())
  for pair in pairs {
    let part = detail(plain, pair)
    if part.height == auto { wide.push(part) } else { halves.push(part) }
  }
  card-block(look, look.gap, in-lines(halves.chunks(2) + wide.chunks(1), 6pt, 0pt))
}

// A bar of the minute's Actions: tall where it fires, low where it reloads, and a line where it waits.
#let timeline(look, runs, words, (firing, reloading)) = {
  let (height, step) = (5.5pt * look.scale, look.width / runs.map(array.last).sum())
  let bars(wanted, top, fill) = {
    let x = 0pt
    curve(fill: fill, stroke: none, ..for (kind, actions) in runs {
      let end = x + actions * step
      if kind == wanted { (curve.move((x, top)), curve.line((end, top)), curve.line((end, height)), curve.line((x, height))) }
      x = end
    })
  }
  block(above: 3pt, width: 100%, height: height, stroke: (bottom: 0.4pt + muted), over(
    bars("reload", 0.6 * height, hairline), bars("fire", 0pt, look.hue),
  ))
  block(above: 3pt, text(look.small, fill: muted)[
    #box(width: 4pt, height: 4pt, fill: look.hue) #firing #h(2pt) #box(width: 4pt, height: 2pt, fill: hairline) #reloading
    #h(1fr) #small-print(look, words, look.width - 70pt)
  ])
}

#let meter(look, name, (origin, value), runs, words, legend) = {
  let name = caption(look, name, look.width / 2, fill: look.hue)
  let room = look.width - measure(name).width - 6pt
  let figure = box(width: room, align(right, fit(value, room, scaled(look, 11pt), lines: 2, origin: origin, ..bold)))
  card-block(look, 1.2 * look.gap, {
    block(width: 100%, name + h(1fr) + figure)
    if runs != () { timeline(look, runs, words, legend) }
  })
}

// `chosen` lists the options to mark.
#let choice(look, options, chosen) = {
  let width = (look.width + 2pt) / options.len() - 2pt
  let option(words) = {
    let style = if words in chosen { (fill: page-colour, ..bold) } else { (fill: muted) }
    let paint = if words in chosen { (fill: look.hue) } else { (stroke: thin-line) }
    let words = fit(words, width - 3pt, scaled(look, 7.2pt), ..style)
    block(width: width, height: 12pt * look.scale, radius: 2pt, ..paint, align(center + horizon, words))
  }
  card-block(look, 0.6 * look.gap, above: look.gap, stack(dir: ltr, spacing: 2pt, ..options.map(option)))
}
