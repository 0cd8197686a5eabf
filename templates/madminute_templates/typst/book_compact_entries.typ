// A weapon's entry in the compact layout. These functions need a context.
#import "book_style.typ": *
#import "book_entry_parts.typ": art-of, drawing-colour, kind-of, name-of, story-of
#import "book_stats.typ": run-in, tiles
#import "silhouettes.typ": silhouette

#let gutter = 8pt

// The name, with art or a silhouette beside it, and the stats. Art is taller, so the details go beside it too.
#let draw-compact-head(entry, width, hue) = {
  let title = name-of(entry, entry.level, 11.5pt) + block(above: 5pt, kind-of(entry, hue, true))
  let details = run-in(entry.details, muted, size: 7.6pt, above: 5pt)
  let draw-pair(body, image-width, image) = block(below: 4.5pt, stack(
    dir: ltr, spacing: gutter,
    align(bottom, block(width: width - image-width - gutter, body)), align(bottom, image),
  ))
  if entry.art != none {
    let image-width = width * if entry.art.aspect < 1 { 0.24 } else { 0.39 }
    let head = draw-pair(title + details, image-width, art-of(entry, image-width, 48pt, 56pt, hue, padding: 3pt))
    return head + tiles(entry, width, hue, is-compact: true)
  }
  if entry.silhouette == none { block(below: 4.5pt, title) } else {
    draw-pair(title, 0.25 * width, silhouette(entry.silhouette, drawing-colour, 0.25 * width, 20pt))
  }
  tiles(entry, width, hue, is-compact: true)
  details
}

// Only the head is kept whole. The prose and the small print may continue in the next column.
#let draw-compact-entry(entry, m, hue) = {
  let rest = story-of(entry, m.width, m, hue) + run-in(entry.small_print, hue, size: 7pt, above: 6.5pt)
  block(breakable: false, sticky: rest != none, draw-compact-head(entry, m.width, hue))
  rest
}
