// A weapon's entry: its name, picture, stat block and prose, and then its variants.
#import "book_style.typ": *
#import "book_compact_entries.typ": draw-compact-entry
#import "book_entry_parts.typ": *
#import "book_stats.typ": details, in-two-columns, length-of, run-in, stat-block, tiles
#import "silhouettes.typ": silhouette

#let gutter = 14pt
// Art that is wider than this many times its height goes across a large page.
#let panoramic = 2.8

// The name and kind, with `beside` at the right.
#let title-of(entry, width, size, hue, beside, beside-width, with-price: true) = block(below: 7pt, stack(
  dir: ltr,
  align(bottom, block(width: width - beside-width, inset: (right: 8pt), {
    name-of(entry, entry.level, size)
    block(above: 6.5pt, kind-of(entry, hue, with-price))
  })),
  align(bottom, block(width: beside-width, align(right, beside))),
))

// The name, kind and price, on one line if they fit.
#let draw-large-title(entry, width, hue) = {
  let (size, price-width) = (15pt, 110pt)
  let (kind, price) = (kind-of(entry, hue, false), text(11pt, ..display, entry.price))
  let name-width = measure(text(size, ..display, entry.name)).width + 10pt
  if name-width + measure(kind).width + measure(price).width + 16pt > width {
    return title-of(entry, width, size, hue, price, price-width, with-price: false)
  }
  block(below: 7pt, stack(
    dir: ltr,
    align(bottom, block(width: name-width, name-of(entry, entry.level, size))),
    align(bottom, block(width: width - name-width, kind + h(1fr) + price)),
  ))
}

// Brief small print is never split between pages.
#let has-brief-notes(entry) = length-of(entry.small_print) < 1000

// `head` is never split. What follows it runs over the page only if it is longer than `most` characters.
#let flowing(entry, head, rest, most) = {
  let runs-on = entry.length > most or not has-brief-notes(entry)
  block(breakable: runs-on, block(breakable: false, sticky: runs-on, head) + rest)
}

// The picture is in the side column, and the small print runs under both. A long entry runs on over the page.
#let on-large-page(entry, m, hue) = {
  let (side, main) = (m.side - gutter, m.width - m.side)
  let title = draw-large-title(entry, m.width, hue)
  // With no picture, the side column holds the details.
  let has-picture = entry.art != none or entry.silhouette != none
  let stats = if has-picture { stat-block(entry, main, hue) } else { tiles(entry, main, hue) }
  let words = story-of(entry, main, m, hue)
  let small-print = if has-brief-notes(entry) { in-two-columns(entry.small_print, m.width, hue) } else {
    run-in(entry.small_print, hue)
  }
  let in-main(body) = if body != none { block(above: 9pt, inset: (left: m.side), body) }
  if entry.art != none and entry.art.aspect > panoramic {
    let head = title + art-of(entry, m.width, 60pt, 110pt, hue) + in-main(stats)
    return flowing(entry, head, in-main(words) + small-print, 500)
  }
  let aside = block(width: side, if entry.art != none { art-of(entry, side, 76pt, 170pt, hue) } else if not has-picture {
    details(entry, side, across: 1)
  } else {
    mounted(side, 76pt, hue, silhouette(entry.silhouette, drawing-colour, side - 18pt, 56pt))
  })
  let beside(body) = stack(dir: ltr, spacing: gutter, aside, block(width: main, body))
  // Words that run on must be sure to pass the foot of the side column.
  if entry.length < 700 or measure(words, width: main).height < measure(aside).height {
    return flowing(entry, title + beside(stats + words), small-print, entry.length)
  }
  let up-to-the-stats = v(calc.min(0pt, measure(stats).height - measure(aside).height))
  flowing(entry, title + beside(stats), up-to-the-stats + in-main(words) + small-print, 0)
}

// A silhouette or wide art shares the name's line. Any other art goes beside the details.
#let small-head(entry, width, hue) = {
  if entry.art == none {
    let drawing = if entry.silhouette != none { silhouette(entry.silhouette, drawing-colour, 104pt, 28pt) }
    title-of(entry, width, 14pt, hue, drawing, if drawing == none { 0pt } else { 104pt })
    stat-block(entry, width, hue)
  } else if entry.art.aspect > 1.9 {
    title-of(entry, width, 14pt, hue, art-of(entry, 0.56 * width, 44pt, 64pt, hue, padding: 4pt), 0.56 * width)
    stat-block(entry, width, hue)
  } else {
    let side = width * if entry.art.aspect < 1 { 0.38 } else { 0.52 }
    let art = art-of(entry, side, 80pt, if entry.art.aspect < 1 { 110pt } else { 80pt }, hue)
    title-of(entry, width, 14pt, hue, none, 0pt)
    block(below: 7pt, tiles(entry, width, hue))
    stack(dir: ltr, spacing: gutter, art, details(entry, width - side - gutter, across: 1))
  }
}

// Few entries fit on a small page, so even short prose may run on to the next.
// A section's first entry may leave all its prose to the next page, so that its opener can follow a lone entry.
#let on-small-page(entry, m, hue) = {
  let rest = story-of(entry, m.width, m, hue) + run-in(entry.small_print, hue)
  block(breakable: false, sticky: rest != none and not entry.follows_opener, small-head(entry, m.width, hue))
  rest
}

#let entries(file) = context {
  let m = metrics()
  let (lay-out, spacing) = if m.is-compact { (draw-compact-entry, 15pt) } else if m.is-large {
    (on-large-page, 18pt)
  } else { (on-small-page, 18pt) }
  let entries = json(file).enumerate().map(((index, entry)) => (..entry, follows_opener: index == 0))
  // The inner context defers this work until Typst lays out the pages, which it does in parallel.
  let bodies = entries.map(entry => context {
    lay-out(entry, m, hue-of(entry.type))
    for variant in entry.variants {
      block(above: 0.65 * spacing, inset: (left: m.side), variant-of(variant, m.width - m.side, m))
    }
  })
  for (index, (entry, body)) in entries.zip(bodies).enumerate() {
    // A short last entry shares its page with the next part. A tall one takes the previous entry along, if both fit.
    let is-sticky = entry.is_penultimate and not m.is-compact and index + 1 < entries.len() and {
      let last-height = measure(bodies.at(index + 1), width: m.width).height
      let is-tall = last-height > (if m.is-large { 0.36 } else { 0.52 }) * m.height
      let is-alone = is-tall or entries.at(index + 1).precedes_page_break
      is-alone and measure(body, width: m.width).height + spacing + last-height < m.height
    }
    block(spacing: spacing, width: 100%, sticky: is-sticky, breakable: not is-sticky, body)
  }
}
