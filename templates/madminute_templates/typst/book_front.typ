// The title page, and the credits on its back.
#import "book_style.typ": *
#import "book_page.typ": bare-page
#import "fitting.typ": fit, wrap
#import "silhouettes.typ": silhouette

#let subtitle-style = (fill: muted, font: prose-font, style: "italic")

#let title-page(file) = bare-page(context {
  let (facts, m) = (json(file), metrics())
  let size = 44pt * m.scale
  set align(center)
  v(2fr)
  block({
    set par(leading: 0.36em)
    set text(size)
    title(fit(in-title-case(facts.title), m.width, size, lines: 4, least: 14pt, origin: setting("title"), ..display))
  })
  block(above: 26pt * m.scale, below: 22pt * m.scale, theme-rule(0.24 * m.width, accent))
  block(width: 80%, wrap(facts.subtitle, 0.8 * m.width, 6pt + 9pt * m.scale, origin: setting("subtitle"), ..subtitle-style))
  v(1.2fr)
  block(if facts.weapon_art != () {
    draw-weapon-art(facts.weapon_art.first(), 0.6 * m.width, 130pt * m.scale, page-colour)
  } else if facts.rack != () { silhouette(facts.rack.first().first(), accent, 0.56 * m.width, 80pt * m.scale) })
  v(1.2fr)
  block(wrap(facts.author, m.width, 6pt + 8pt * m.scale, origin: setting("book_author"), ..display))
  v(2fr)
  // The logo is resampled for 150 by 48 pt, so it would be under 300 dpi at any larger size.
  if facts.logo != none {
    fitted(facts.logo, calc.min(150pt, 0.3 * m.width), 48pt * calc.min(1, m.scale), facts.logo_alt)
  }
})

// Each credit is a role and a name. The role may be empty.
#let draw-credits(facts, small-print, m) = {
  let room = calc.min(m.width, 330pt)
  set block(width: room)
  block(below: 9pt, wrap(facts.title, room, 14pt, origin: setting("title"), ..display))
  block(below: 14pt, wrap(facts.subtitle, room, 9.5pt, origin: setting("subtitle"), ..subtitle-style))
  block(below: 16pt, theme-rule(room, accent, weight: 1.6pt))
  for (role, name) in facts.credits {
    block(below: 13pt, breakable: false, {
      if role != "" { block(below: 5pt, label-text(role, accent)) }
      wrap(name, room, 10pt, font: prose-font)
    })
  }
  for (words, origin) in small-print { block(above: 10pt, wrap(words, room, 8pt, origin: origin, fill: muted)) }
}

// With `may-share-page`, short credits go at the foot of the next part's first page.
#let credits(file, small-print, may-share-page) = context {
  let m = metrics()
  let body = draw-credits(json(file), small-print, m)
  if may-share-page and measure(body, width: m.width).height < 0.4 * m.height {
    place(bottom + left, float: true, clearance: 14pt, body)
  } else { bare-page(v(1fr) + body) }
}
