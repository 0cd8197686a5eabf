// The parts of a weapon's entry that both layouts use.
#import "book_style.typ": *
#import "book_prose.typ": prose
#import "book_stats.typ": draw-fitted-details, length-of, run-in

// Only a weapon's first entry is in the index, and is linked to.
#let name-of(entry, level, size) = {
  show heading: set text(size, ..display)
  set par(leading: 0.4em)
  let name = heading(level: level, outlined: false, bookmarked: entry.is_first, contained(entry.name))
  if not entry.is_first { return name }
  [#name#anchor(entry.id)#metadata((name: entry.name, key: entry.index))<index-entry>]
}

#let kind-of(entry, hue, with-price) = {
  if ornament == "chrome" { slashes(3, 4.6pt, hue) + h(5pt) }
  label-text(entry.kind, hue, size: 7pt)
  if with-price [#h(6pt) #text(9pt, ..display, entry.price)]
}

#let drawing-colour = if filled { blend(ink, if ornament == "chrome" { 70% } else { 88% }, tint) } else { hairline }

// Art in a mount as tall as it needs, up to `tallest`. On a dark page the mount is a plate.
#let art-of(entry, width, least, tallest, hue, padding: 6pt) = {
  let get-height(padding) = calc.max(least, calc.min(tallest, (width - 2 * padding) / entry.art.aspect + 2 * padding))
  let has-plate = is-dark(page-colour)
  let padding = if has-plate { get-plate-padding(width, get-height(padding)) } else if ornament == "dossier" {
    // Clear of the mount's corners.
    padding + 2.5pt
  } else { padding }
  let height = get-height(padding)
  let picture = fitted(entry.art, width - 2 * padding, height - 2 * padding, entry.name)
  if has-plate { draw-plate(width, height, picture) } else { mounted(width, height, hue, picture) }
}

// The prose, and where its base is.
#let story-of(entry, width, m, hue) = {
  let above = if m.is-compact { 7.5pt } else { 8pt }
  if entry.prose != () {
    show par: set par(leading: 0.52em) if m.is-compact
    block(width: width, above: above, prose(entry.prose, width, m.prose-size - 0.4pt))
  }
  if entry.base != none {
    let (label, reference) = entry.base
    block(above: above, text(8pt, label-text(label, hue) + h(4pt) + cross-reference(..reference)))
  }
}

// The stats that differ are a small table, and those that it lacks are a sentence. Only a long variant is split.
#let variant-of(variant, width, m) = {
  let hue = hue-of(variant.type)
  let room = width - 10pt
  let is-long = variant.length + length-of(variant.small_print) / 2 > 700
  block(width: width, breakable: is-long, inset: (left: 10pt, y: 1pt), stroke: (left: 1.4pt + hue), {
    block(sticky: true, breakable: false, {
      name-of(variant, variant.level, 10.5pt)
      let draw-remark(words) = text(8.4pt, fill: muted, style: "italic", contained(words))
      block(above: 5pt, below: 2pt, draw-remark(variant.kind))
      text(..bold, draw-fitted-details(variant, room))
      if variant.removed != "" { block(above: 5pt, draw-remark(variant.removed)) }
    })
    if variant.art != none {
      block(above: 8pt, breakable: false, art-of(variant, room, 50pt, if m.is-compact { 56pt } else { 120pt }, hue))
    }
    story-of(variant, room, m, hue)
    run-in(variant.small_print, hue, size: if m.is-compact { 7pt } else { 7.5pt }, above: 6pt)
  })
}
