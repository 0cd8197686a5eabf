// The heads of chapters and sections, and of the other parts of the book.
#import "book_style.typ": *
#import "book_page.typ": is-at-page-top, part, two-figures
#import "fitting.typ": fit
#import "silhouettes.typ": silhouette

#let title-of(words, room, size, colour, origin: none) = {
  show heading: it => block({
    set par(leading: 0.36em)
    set text(size)
    fit(in-title-case(words), room, size, lines: 6, least: 11pt, origin: origin, fill: colour, ..display)
  })
  heading(level: 1, words)
}

// The section's own art, or else its silhouette, or none.
#let draw-opener-image(opener, width, height, colour, ground) = if opener.art != none {
  draw-weapon-art(opener.art, width, height, ground)
} else if opener.silhouette != none { silhouette(opener.silhouette, colour, width, height) }

// `draw-text` is given the width that `image` leaves.
#let draw-beside-image(width, image, image-width, draw-text) = {
  let text-width = if image == none { width } else { 0.96 * width - image-width }
  grid(columns: (text-width, 1fr), align: (left + horizon, right + horizon), draw-text(text-width), image)
}

// A block whose colour runs off both sides of the page, and off the top if it is there.
#let banner(m, body) = context {
  let reach = m.margin.inside + overrun
  let extension = if is-at-page-top(here(), m) { m.margin.top + overrun } else { 0pt }
  let body = block(width: m.width, inset: (y: 15pt * m.scale), body)
  block(width: 100%, fill: band, outset: (x: reach, top: extension), {
    if ornament == "chrome" {
      let lines = mesh(m.width + 2 * reach, measure(body).height + extension, 14pt, blend(accent, 12%, band))
      place(top + left, dx: -reach, dy: -extension, lines)
    }
    body
  })
  if not filled and extension == 0pt { place(top + left, dx: -reach, theme-rule(m.width + 2 * reach, accent)) }
  move(dx: -reach, theme-rule(m.width + 2 * reach, accent, weight: 4pt))
}

// The number, and beside it the title over the caption.
#let draw-opener-text(opener, width, size) = {
  let (digits, colour) = if ornament == "plain" { (str(opener.number), blend(band-text, 60%, band)) } else {
    (two-figures(opener.number), accent)
  }
  let numeral = text(1.75 * size, fill: colour, font: heading-font, digits)
  let title-width = width - measure(numeral).width - 0.55 * size
  grid(columns: (1fr, title-width), align: left + horizon, numeral, {
    title-of(opener.title, title-width, size, band-text, origin: opener.origin)
    if opener.caption != "" { block(above: 2pt + 0.25 * size, label-text(opener.caption, band-soft, size: 7pt)) }
  })
}

#let banner-head(opener, m) = {
  let (image-width, colour) = (0.33 * m.width, if ornament == "chrome" { accent } else { blend(band-text, 88%, band) })
  let image = draw-opener-image(opener, image-width, 66pt * m.scale, colour, band)
  banner(m, draw-beside-image(m.width, image, image-width, width => {
    pad(y: 8pt * m.scale, draw-opener-text(opener, width, 26pt * m.scale))
  }))
}

// A folder with a tab.
#let dossier-head(opener, m) = {
  let (padding, photo-width, photo-height) = (12pt * m.scale, 160pt * m.scale, 70pt * m.scale)
  let image = draw-opener-image(opener, 0.86 * photo-width, 0.8 * photo-height, ink, page-colour)
  let photo = if image != none { rotate(2deg, mounted(photo-width, photo-height, ink, image)) }
  let tab = label-text(opener.tab, band-text, size: 8pt)
  block(fill: band, radius: (top: 7pt), inset: (x: padding, top: 6pt, bottom: 3pt), outset: (bottom: 1pt), tab)
  block(width: 100%, fill: band, radius: (top-right: 7pt, bottom: 2pt), inset: padding, {
    draw-beside-image(m.width - 2 * padding, photo, photo-width, width => {
      title-of(opener.title, width, 24pt * m.scale, band-text, origin: opener.origin)
      block(above: 9pt, theme-rule(width, band-text))
      if opener.caption != "" { block(above: 9pt, stamp(opener.caption, accent, size: 8pt)) }
    })
  })
}

// A band as wide as one column.
#let compact-head(opener, m) = {
  let (padding, image-width) = (if filled { 8pt } else { 0pt }, 0.25 * m.width)
  let image = draw-opener-image(opener, image-width, 32pt, if ornament == "chrome" { accent } else { band-text }, band)
  if not filled { theme-rule(m.width, accent, weight: 6pt) }
  block(width: 100%, fill: band, inset: (x: padding, y: 7pt), {
    draw-beside-image(m.width - 2 * padding, image, image-width, width => draw-opener-text(opener, width, 14pt))
  })
  theme-rule(m.width, accent)
}

// Moves to the next column or page unless `height` is left on this one. It takes no space but the gap `above`.
#let require-height(height, above) = {
  block(above: above, breakable: false, height: height)
  v(-height)
}

// `file` holds an `Opener`. It stays with whatever follows it.
#let opener(file) = context {
  let (opener, m) = (json(file), metrics())
  let draw-head = if m.is-compact { compact-head } else if ornament == "dossier" { dossier-head } else { banner-head }
  // After a chapter, a spacious part starts a new page unless the current one is nearly empty.
  let page-share = if not opener.follows_chapter { 0.25 } else if m.is-large { 0.85 } else { 0.75 }
  if m.is-compact { require-height(100pt, 16pt) } else { require-height(page-share * m.height, 24pt * m.scale) }
  block(width: 100%, below: if m.is-compact { 10pt } else { 16pt * m.scale }, breakable: false, sticky: true, {
    part(opener.title, opener.number)
    for id in opener.ids [#metadata(none)#anchor(id)]
    draw-head(opener, m)
  })
}

// For the contents, the tables and the index.
#let plain-opener(title, listed: true) = context {
  let m = metrics()
  set heading(outlined: listed, bookmarked: true)
  require-height(130pt, 28pt)
  block(below: 12pt, breakable: false, sticky: true, {
    part(title, none)
    title-of(title, m.width, if m.is-compact { 18pt } else { 14pt + 14pt * m.scale }, ink)
    block(above: 9pt, theme-rule(m.width, accent))
  })
}

#let subheading(words, listed) = block(above: 16pt, below: 8pt, sticky: true, {
  show heading: set text(12pt, fill: accent, ..display)
  heading(level: 2, outlined: false, bookmarked: listed, contained(words))
})

// A section's weapons whose entries are in chapters. Each is the arguments of `cross-reference`.
#let see-also(label, weapons, separator) = block(above: 10pt, below: 12pt, sticky: weapons.len() < 10, text(8.5pt, fill: muted, {
  label-text(label, accent) + h(6pt)
  weapons.map(weapon => cross-reference(..weapon)).join(separator) + "."
}))
