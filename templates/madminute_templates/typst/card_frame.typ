// The card blocks that frame a face: its bands and its art. They are the same size on every card of a deck.
#import "theme.typ": *
#import "fitting.typ": *
#import "card_style.typ": *
#import "ornaments.typ": draw-plate, get-plate-padding, is-dark, slashes, theme-rule
#import "silhouettes.typ": draw-silhouette

#let rule-across(look) = card-block(look, look.gap, height: 2.5pt, move(dx: -overrun, theme-rule(look.width + 2 * overrun, look.hue)))

// Only a name that would not fit on two lines makes its band deeper.
#let title(look, number, (origin, name), kicker, small, number-label) = {
  let size = look.size * if small { 9.5pt } else { 13pt }
  let number = if none not in (number, number-label) { caption(look, number-label.replace("{number}", str(number)), 40pt, fill: band-soft) }
  let beside = if number == none { 0pt } else { measure(number).width + 5pt }
  let room = if kicker == "" { look.width - beside } else { look.width }
  let at-full-size = text(size, fill: band-text, ..display, name)
  let width = measure(at-full-size).width
  let on-one-line = 0.76 * width <= room
  let name = if width <= room { at-full-size } else {
    let (size, lines) = if on-one-line { (size, 1) } else { (0.68 * size, if name.len() > 60 { 4 } else { 2 }) }
    fit(name, room, calc.max(size, 7pt), lines: lines, origin: origin, fill: band-text, ..display)
  }
  let last-line = if kicker == "" { name } else { caption(look, kicker, look.width - beside, fill: band-soft, lines: 2) }
  let words = box(width: look.width - beside, last-line) + h(1fr) + number
  if kicker != "" {
    words = { set par(leading: 0.36em); block(width: 100%, name) + block(width: 100%, above: 5.2pt, words) }
  }
  let least = look.size * (if small { 9pt } else { 15pt }) + if kicker == "" { 0pt } else { 9.8pt }
  let height = if on-one-line and kicker.len() < 32 { least } else { calc.max(least, measure(words, width: look.width).height) }
  let title-band = block(
    width: 100%, height: height + 5pt, breakable: false, inset: (bottom: 5pt), outset: (x: overrun), fill: band,
    align(bottom, words),
  )
  if look.is-own [#title-band<title>] else { title-band }
  rule-across(look)
}

// The picture, or else the silhouette of that name. On a dark page, the picture is on a plate.
#let picture-or-drawing(file, drawing, colour, width, height) = if file == none {
  draw-silhouette(drawing, colour, width, height)
} else if is-dark(page-colour) {
  let padding = get-plate-padding(width, height)
  draw-plate(width, height, image(file, width: width - 2 * padding, height: height - 2 * padding, fit: "contain"))
} else {
  image(file, width: width, height: height, fit: "contain")
}

#let art(look, file) = card-block(look, look.gap, picture-or-drawing(file, none, none, look.width, 0.26 * look.height))

// It hangs from the title's band, and its ground runs from edge to edge.
#let window(look, file, drawing) = {
  let height = look.window
  let (across, down) = if file == none { (2pt, 8pt) } else if is-dark(page-colour) { (0pt, 3pt) } else { (-6pt, 0pt) }
  let picture = picture-or-drawing(file, drawing, look.hue, look.width - 2 * across, height - 2 * down)
  let ground = if filled { tint }
  card-block(look, look.gap, height: height - look.gap, move(dy: -look.gap, block(
    width: 100%, height: height, outset: (x: overrun), fill: ground, stroke: (bottom: thin-line),
    move(dx: across, dy: down, picture),
  )))
}

// madminute puts it last, wherever the template asks for it. Small print that is too long for the band goes above it.
#let footer(look, credit, (origin, figure), facts, logo) = {
  let figure = fit(figure, 0.7 * look.width, 10pt * look.size, origin: origin, fill: band-text, ..bold)
  let logo = if logo != none { box(image(logo, width: 24pt, height: 13pt, fit: "contain")) }
  let logo-room = if logo == none { 0pt } else { 28pt }
  let room = look.width - logo-room - measure(figure).width - 4pt
  let (in-the-band, too-long) = ((), ())
  for (words, fill) in ((facts, band-text), (credit, band-soft)) {
    if words == "" { continue }
    if is-wider(words, room, look.small) { too-long.push(words) } else { in-the-band.push(text(look.small, fill: fill, words)) }
  }
  let height = if facts == "" and logo == none { 7pt } else { 13pt }
  // It sinks to the foot, but leaves all the room to any block that can use it.
  v(1e-9fr)
  for words in too-long { card-block(look, 0pt, inset: (top: 2.5pt), wrap(words, look.width, look.small, fill: muted)) }
  let small-print = if in-the-band.len() == 1 { in-the-band.first() } else { stack(spacing: 3.4pt, ..in-the-band) }
  v(3.5pt)
  card-block(
    look, 0pt, fill: band, stroke: if not filled { (top: thin-line) }, inset: (top: 4pt, bottom: 1.5pt),
    outset: (x: overrun, bottom: overrun),
    height: height + 5.5pt,
    align(horizon, stack(dir: ltr, spacing: 0pt, ..if logo != none { (logo, 4pt) }, small-print, 1fr, figure)),
  )
}

// A whole face that names the deck: its title card, or the back that all its cards share.
#let emblem(look, title, subtitle, credit, logo, drawings) = {
  let (width, height) = (look.width, look.height)
  let mark = if logo != none { image(logo, width: 0.6 * width, height: 0.22 * height, fit: "contain") } else {
    stack(spacing: 7pt, ..drawings.map(drawing => draw-silhouette(drawing, accent-on-band, 0.74 * width, 0.12 * height)))
  }
  let ornament = if ornament == "chrome" { slashes(5, 7pt, accent) } else { theme-rule(0.4 * width, accent-on-band) }
  let fitted((origin, words), size, ..options) = block(fit(words, width - 18pt, size, origin: origin, ..options))
  set par(leading: 0.42em)
  card-block(look, 0pt, height: height - 0.1pt, fill: band, outset: overrun, block(
    width: 100%, height: 100%, stroke: 0.6pt + accent-on-band, inset: 9pt,
    align(center, {
      v(1fr)
      block(mark)
      v(1fr)
      fitted(title, 22pt * look.size, lines: 4, fill: band-text, ..display)
      block(above: 11pt, below: 9pt, ornament)
      fitted(subtitle, 8.5pt * look.size, lines: 3, fill: band-soft)
      v(1fr)
      fitted(credit, look.small, lines: 5, fill: band-soft)
    }),
  ))
}
