// One side of a card: its template's blocks, at the largest scale that fits.
#import "library.typ"
#import "theme.typ": *
#import "content.typ": *
#import "fitting.typ": report, smallest-text
#import "card_style.typ": margin, overrun
#import "card_room.typ": fit-notes
#import "overflow.typ": checked

// The ways to set a face, from roomy to crowded. White space gives way first, then the names of range bands,
// then what a template marks as optional. Bands with at least `named-from-sights` sights keep their names.
#let usual = (scale: 1, gap: 5pt, small: smallest-text, named-from-sights: 0, narrow-bands: false, optional: true, as-notes: false, window: 100%)
#let closer = (..usual, gap: 4pt)
#let tight = (..usual, gap: 2.6pt)
#let without-names = (..tight, named-from-sights: 2)
#let without-optional = (..without-names, optional: false)
// A slightly lower art window is better than a further card for a line of notes.
#let lower-window = (..without-optional, window: 80%)
// A face that is fuller still has smaller figures, and at last a lower art window.
#let smaller = ((0.92, 100%), (0.84, 100%), (0.84, 65%), (0.84, 30%)).map(((scale, window)) => {
  (..without-optional, scale: scale, gap: 2pt, window: window, narrow-bands: window != 100%)
})
// If the blocks in a `card.or_notes` fit in none of those, its notes replace them.
#let as-notes = (without-optional, smaller.at(1), smaller.at(2)).map(way => (..way, as-notes: true))
// Bands with two sights lose their names only if the face would otherwise not fit at all.
#let last-resort = (..as-notes.last(), named-from-sights: float.inf)
// The built-in designs never need type this small, but a project's own may.
#let smallest = ((0.8, 1.5pt, 5.6pt), (0.7, 1pt, 5pt)).map(((scale, gap, small)) => {
  (..last-resort, window: 100%, scale: scale, gap: gap, small: small)
})

// The first thing on a face that takes room.
#let first-part(body) = {
  if is-sequence(body) {
    let child = body.children.find(child => first-part(child) != none)
    return if child != none { first-part(child) }
  }
  if is-styled(body) { return first-part(body.child) }
  if body != [ ] and body.func() not in (parbreak, place, metadata) { body }
}

// Only a custom template's blocks have labels.
#let starts-with-title(side, body) = if side.is_own {
  let first = first-part(body)
  first != none and first.at("label", default: none) == <title>
} else { side.source.starts-with("#card-blocks.title(") }

// Where the title comes first, its band runs on to the top edge.
#let band-above(width) = place(dx: -overrun, dy: -overrun, rect(width: width + 2 * overrun, height: overrun + 1pt, fill: band))

// The rules that hold on every face.
#let face-setup(body) = {
  set par(leading: 0.5em, spacing: 0.6em)
  set block(spacing: 0pt)
  body
}

// Each face is parsed by itself, so that a mistake in one cannot swallow the next.
#let template-of(source) = eval("(card-look, card-number, card-free-height) => [" + source + "\n]", scope: dictionary(library))

// What each block is told about its face. `size` suits the type to the card, and unlike `scale` never varies in a deck.
#let look-of(weapon-type, is-own, card, way) = (
  ..way,
  width: card.width * 1pt - 2 * margin,
  height: card.height * 1pt - 2 * margin,
  window: way.window * card.window * 1pt,
  hue: if weapon-type == none { accent } else { hue-of(weapon-type) },
  size: card.scale,
  is-own: is-own,
  scale: way.scale * card.scale,
)

#let ways = (usual, closer, tight, without-names, without-optional, lower-window, ..smaller, ..as-notes, last-resort)

// The roomiest look in which the blocks fit, and the notes too if they can without smaller type, with the height that
// the blocks leave. None if there is none.
#let best-look(template, side, card) = {
  let without-notes = none
  for way in if side.is_own { ways + smallest } else { ways } {
    if without-notes != none and way.scale < 1 { break }
    let look = look-of(side.type, side.is_own, card, way)
    let room = look.height - measure(template(look, side.number, none), width: look.width).height
    if room < 0.02pt { continue }
    if side.notes == "" or fit-notes(look, side.notes, room) != none { return (look: look, room: room) }
    if without-notes == none { without-notes = (look: look, room: room) }
  }
  without-notes
}

#let face(template, side, card) = {
  report(face: side.key)
  // Measuring doubles the work. Most faces skip it, and their notes report if that left too little room.
  let best = if side.is_measured { best-look(template, side, card) } else {
    (look: look-of(side.type, side.is_own, card, usual), room: auto)
  }
  if best == none { report(overflow: true) } else {
    let body = template(best.look, side.number, if side.is_own { auto } else { best.room })
    if starts-with-title(side, body) { band-above(best.look.width) }
    if side.is_own { checked(body, best.look.width) } else { body }
  }
}
