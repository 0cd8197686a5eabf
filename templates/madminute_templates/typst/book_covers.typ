// The covers. Each face is a block of a given size that knows nothing of the page, so that a press cover can hold both.
#import "book_style.typ": *
#import "book_page.typ": bare-page
#import "book_prose.typ": prose
#import "fitting.typ": fit, report, sizes-from
#import "silhouettes.typ": silhouette

// The colour behind both faces and the spine.
#let cover-ground = if ornament == "chrome" { page-colour } else { band }

// Silhouettes one above another, like guns on a wall. Two short weapons share a row.
#let rack(rows, width, height, colours) = if rows != () {
  let row-height = calc.min(height / rows.len(), 0.36 * width)
  let row((at, names)) = stack(dir: ltr, ..names.map(name => {
    let (room, colour) = (width / names.len(), colours.at(calc.rem(at, colours.len())))
    let shape = silhouette(name, colour, room * if names.len() > 1 { 0.8 } else { 1 }, 0.82 * row-height)
    block(width: room, height: row-height, align(center + horizon, shape))
  }))
  block(width: width, height: height, align(horizon, stack(..rows.enumerate().map(row))))
}

// Weapons' images in rows. A long image has a row of its own, and the others are paired.
#let draw-gallery(weapon-art, width, height) = {
  let gap = 0.035 * width
  let is-long(art) = art.image.aspect > 2 or weapon-art.len() < 3
  let rows = weapon-art.filter(is-long).chunks(1) + weapon-art.filter(art => not is-long(art)).chunks(2)
  let row-height = calc.min(190pt, (height - gap * (rows.len() - 1)) / rows.len())
  let draw-row(row) = stack(dir: ltr, spacing: gap, ..row.map(art => {
    draw-weapon-art(art, (width - gap * (row.len() - 1)) / row.len(), row-height, cover-ground)
  }))
  block(width: width, height: height, align(center + horizon, stack(spacing: gap, ..rows.map(draw-row))))
}

#let cover-title(facts, room, scale) = {
  set par(leading: 0.34em)
  let size = (if ornament == "plain" { 62pt } else { 52pt }) * scale
  set text(size)
  let lines = if facts.title.len() > 90 { 6 } else { 3 }
  let origin = setting("title")
  block(fit(in-title-case(facts.title), room, size, lines: lines, least: 14pt, origin: origin, fill: band-text, ..display))
}

#let cover-subtitle(facts, room, scale) = if facts.subtitle != "" {
  set par(leading: 0.6em)
  let size = 4pt + 9pt * scale
  set text(size)
  block(fit(upper(facts.subtitle), room, size, lines: 4, least: 7pt, origin: setting("subtitle"), fill: band-soft, ..caps))
}

#let title-block(facts, room, scale) = {
  if ornament == "dossier" {
    // A typed label, pasted on.
    let padding = 26pt * scale
    let inner = room - 2 * padding
    return block(width: room, fill: page-colour, inset: 5pt, radius: 4pt, block(
      width: 100%, stroke: 1.2pt + accent, radius: 2pt, inset: padding - 5pt,
      align(center, stack(
        spacing: 20pt * scale,
        cover-title(facts, inner, scale), theme-rule(inner, accent), cover-subtitle(facts, inner, scale),
      )),
    ))
  }
  let rule = theme-rule(if ornament == "chrome" { room } else { 90pt * scale }, accent, weight: 6pt * scale)
  stack(spacing: 24pt * scale, cover-title(facts, room, scale), rule, cover-subtitle(facts, room, scale))
}

// The author and the logo.
#let imprint(facts, room, scale) = {
  let logo = if facts.logo != none { fitted(facts.logo, 0.3 * room, 44pt * scale, facts.logo_alt) }
  let author = fit(
    facts.author, 0.66 * room, 6pt + 10pt * scale,
    lines: 3, least: 7pt, origin: setting("book_author"), fill: band-text, ..display,
  )
  grid(columns: (1fr, auto), align: bottom, author, logo)
}

// What lies behind everything else. `bleed` gives how far to run past each side.
// The frame and the mesh stop `bottom-inset` short of their usual bottom edge.
#let backdrop(width, height, bleed, bottom-inset: 0pt) = {
  let (whole-width, whole-height) = (width + bleed.left + bleed.right, height + bleed.top + bleed.bottom)
  let behind = place.with(top + left, dx: -bleed.left, dy: -bleed.top)
  behind(rect(width: whole-width, height: whole-height, fill: cover-ground))
  let (edge, inner-width, inner-height) = (24pt, width - 48pt, height - 48pt - bottom-inset)
  let frame = place.with(top + left, dx: edge, dy: edge)
  if not filled {
    frame(rect(width: inner-width, height: inner-height, stroke: 0.8pt + ink))
  } else if ornament == "chrome" {
    let mesh-height = if bottom-inset == 0pt { whole-height } else { bleed.top + edge + inner-height }
    behind(mesh(whole-width, mesh-height, 18pt, blend(accent, 11%, cover-ground)))
    frame(chamfered(inner-width, inner-height, 26pt, stroke: 1pt + accent))
    place(bottom + left, dx: edge + 12pt, dy: 4pt - edge - bottom-inset, slashes(9, 8pt, accent))
  } else if ornament == "dossier" {
    frame(rect(width: inner-width, height: inner-height, radius: 8pt, stroke: 0.6pt + blend(band-text, 35%, band)))
  } else {
    behind(rect(width: whole-width, height: bleed.top + 0.022 * height, fill: accent))
    place(bottom + left, dx: -bleed.left, dy: bleed.bottom, {
      rect(width: whole-width, height: bleed.bottom + 0.022 * height, fill: accent)
    })
  }
}

#let no-bleed = (left: 0pt, right: 0pt, top: 0pt, bottom: 0pt)

// Upright art fills the cover, between a band with the title and another with the imprint.
#let full-picture(facts, width, height, bleed) = {
  let (scale, margin) = (width / 595pt, 0.1 * width)
  let room = width - 2 * margin
  let (whole-width, whole-height) = (width + bleed.left + bleed.right, height + bleed.top + bleed.bottom)
  let strip(above, below, body) = block(
    width: 100%, fill: cover-ground, body,
    inset: (left: bleed.left + margin, right: bleed.right + margin, top: above, bottom: below),
  )
  let has-imprint = facts.lettered and (facts.author != "" or facts.logo != none)
  place(top + left, dx: -bleed.left, dy: -bleed.top, block(width: whole-width, height: whole-height, grid(
    columns: 100%, rows: (auto, 1fr, auto),
    if facts.lettered { strip(bleed.top + 42pt, 28pt * scale, title-block(facts, room, 0.72 * scale)) },
    image(facts.art.path, width: 100%, height: 100%, fit: "cover", alt: facts.art_alt),
    if has-imprint { strip(16pt, bleed.bottom + 42pt, imprint(facts, room, 0.8 * scale)) },
  )))
}

// Any other art, or else the weapons' images, or else a rack of silhouettes, stands under the title.
#let composed(facts, width, height, bleed) = {
  let (scale, margin) = (width / 595pt, 0.11 * width)
  let room = width - 2 * margin
  let colours = if ornament == "chrome" { (accent, band-text) } else { (blend(band-text, 86%, band),) }
  backdrop(width, height, bleed)
  pad(x: margin, top: 0.105 * height, bottom: 0.075 * height, grid(
    columns: room, rows: (auto, 1fr, auto), row-gutter: 26pt * scale,
    title-block(facts, room, scale),
    layout(size => if facts.art != none {
      block(width: room, height: size.height, align(center + horizon, {
        on-plate(facts.art, room, size.height, facts.art_alt, ground: cover-ground)
      }))
    } else if facts.weapon_art != () { draw-gallery(facts.weapon_art, room, size.height) } else {
      rack(facts.rack, room, size.height, colours)
    }),
    imprint(facts, room, scale),
  ))
  if ornament == "dossier" {
    place(top + right, dx: -calc.max(0.07 * width, 40pt), dy: 0.07 * height, {
      stamp(facts.count, accent, size: 15pt * scale, angle: 7deg)
    })
  }
}

// This needs a context.
#let front-face(facts, width, height, bleed: no-bleed) = {
  let is-filled-by-art = facts.art != none and (facts.art.aspect < 0.9 or not facts.lettered)
  let design = if is-filled-by-art { full-picture } else { composed }
  block(width: width, height: height, design(facts, width, height, bleed))
}

#let blurb-of(facts, room, height, largest) = {
  for size in sizes-from(largest, 7.5pt) {
    let blurb = text(fill: band-text, prose(facts.blurb, room, size, tallest: 0.4 * height, justify: false))
    if measure(blurb, width: room).height <= height { return blurb }
  }
  report(too-long: "blurb")
}

// The lowest `barcode-height` of the face has only the background. This needs a context.
#let back-face(facts, width, height, bleed: no-bleed, barcode-height: 0pt) = block(width: width, height: height, {
  let (scale, margin) = (width / 595pt, 0.16 * width)
  let room = width - 2 * margin
  let (gutter, bottom-inset) = (24pt * scale, calc.max(0pt, barcode-height - 18pt))
  let top-margin = if barcode-height == 0pt { 0.14 * height } else { 0.1 * height }
  backdrop(width, height, bleed, bottom-inset: bottom-inset)
  pad(x: margin, top: top-margin, bottom: 0.075 * height + bottom-inset, grid(
    columns: room, rows: (auto, auto, 1fr, auto), row-gutter: gutter,
    cover-title(facts, room, 0.5 * scale),
    theme-rule(room, accent),
    layout(available => block(height: available.height, grid(
      columns: room, rows: (auto, 1fr),
      blurb-of(facts, room, calc.min(0.56 * height, available.height), 5pt + 8pt * scale),
      layout(size => if size.height - gutter > 40pt {
        let colour = blend(band-text, 40%, cover-ground)
        let height = size.height - gutter
        pad(top: gutter, if facts.weapon_art != () { draw-gallery(facts.weapon_art.slice(-1), room, height) } else {
          rack(facts.rack.slice(0, calc.min(1, facts.rack.len())), room, height, (colour,))
        })
      }),
    ))),
    imprint(facts, room, scale),
  ))
})

// Small silhouettes, row on row.
#let endpaper(facts, width, height) = {
  let (names, across, down) = (facts.rack.flatten(), 4, 11)
  let (cell-width, cell-height) = (width / across, height / down)
  let colour = blend(hairline, if filled { 55% } else { 30% }, tint)
  place(dx: -overrun, dy: -overrun, rect(width: width + 2 * overrun, height: height + 2 * overrun, fill: tint))
  for row in range(if names == () { 0 } else { down }) {
    let shift = if calc.odd(row) { -0.5 } else { 0 }
    for column in range(across + calc.rem(row, 2)) {
      let name = names.at(calc.rem(row * 3 + column, names.len()))
      let shape = silhouette(name, colour, 0.74 * cell-width, 0.5 * cell-height)
      place(dx: (column + shift + 0.13) * cell-width, dy: (row + 0.25) * cell-height, shape)
    }
  }
}

// The front cover and its inside, so that the title page falls on the right.
#let cover(file) = {
  bare-page(margin: 0pt, context front-face(json(file), page.width, page.height))
  bare-page(margin: 0pt, context pdf.artifact(endpaper(json(file), page.width, page.height)))
}

#let back-cover(file) = bare-page(margin: 0pt, context back-face(json(file), page.width, page.height))
