// The contents and the index.
#import "book_style.typ": *
#import "book_openers.typ": plain-opener
#import "pieces.typ": elsewhere, link-to

#let gutter = 20pt
// With more entries and subheadings than this, the contents list only the chapters and sections.
#let most-in-contents = 200

#let listing-line(words, page, target, room, inset: 2.9pt, ..paint) = link(target, block(
  width: room, inset: (y: inset), breakable: false, ..paint,
  box(width: room - 20pt, par(leading: 0.4em, hanging-indent: 0.8em, words)) + h(1fr) + str(page),
))

// Lines in the fewest columns that fit on one page, of about one length. Failing that, they run on in the most.
// `lines-for` makes the lines for a column of a given width. More columns are used to stay under `preferred-height`.
#let in-columns(counts, length, lines-for, m, preferred-height) = {
  for count in counts {
    let room = (m.width - (count - 1) * gutter) / count
    let body = [#lines-for(room)]
    let height = if length < 70 * count { measure(body, width: room).height / count + 36pt } else { m.height }
    let max-height = if count == counts.last() { m.height - 70pt } else { preferred-height }
    if height < max-height { return block(height: height, breakable: false, columns(count, gutter: gutter, body)) }
    if count == counts.last() { return columns(count, gutter: gutter, body) }
  }
}

#let contents(title) = {
  plain-opener(title, listed: false)
  context {
    let m = metrics()
    let headings = if elsewhere.get().headings != none {
      elsewhere.get().headings.map(((words, page)) => (is-part: true, words: words, page: page, target: link-to(page)))
    } else {
      let parts = heading.where(level: 1, outlined: true)
      let under-parts = heading.where(level: 2, bookmarked: true)
      let listed = if query(under-parts).len() <= most-in-contents { parts.or(under-parts) } else { parts }
      query(listed).map(it => {
        (is-part: it.level == 1, words: it.body, page: page-of(it.location()), target: it.location())
      })
    }
    let has-two-levels = headings.any(it => not it.is-part)
    let lines-for(room) = for (is-part, words, page, target) in headings {
      let is-roomy = room > 300pt
      if is-part {
        set text(if is-roomy { 11pt } else { 9.2pt }, fill: accent, ..display)
        let ruled = listing-line(upper(words), page, target, room, inset: 4pt, stroke: (bottom: 0.5pt + hairline))
        block(above: 10pt, below: 2.5pt, sticky: has-two-levels, ruled)
      } else {
        text(if is-roomy { 10pt } else { 8.6pt }, listing-line(words, page, target, room))
      }
    }
    in-columns(if m.is-large { (1, 2, 3) } else { (1, 2) }, headings.len(), lines-for, m, 0.5 * m.height)
  }
}

#let (extra-letter-pattern, digit-pattern) = (regex("^.[\u{e000}-\u{e0ff}](.)"), regex("[0-9]"))

#let initial-of(entry, digits) = {
  let first = entry.key.clusters().at(0, default: "0")
  let extra-letter = entry.key.match(extra-letter-pattern)
  if extra-letter != none { first = extra-letter.captures.first() }
  if first.contains(digit-pattern) { digits } else { upper(first) }
}

// `digits` heads the names that start with a digit.
#let index(title, digits) = {
  plain-opener(title)
  context {
    let m = metrics()
    let own = query(<index-entry>).map(it => (..it.value, page: page-of(it.location()), target: it.location()))
    let earlier = elsewhere.get().entries.map(entry => (..entry, target: link-to(entry.page)))
    let entries = (earlier + own).sorted(key: entry => entry.key)
    let lines-for(room) = {
      let initial = none
      for entry in entries {
        if initial-of(entry, digits) != initial {
          initial = initial-of(entry, digits)
          block(
            above: 10pt, below: 2pt, width: room, sticky: true,
            inset: (bottom: 3.5pt), stroke: (bottom: 0.5pt + hairline),
            text(11pt, fill: accent, ..display, initial),
          )
        }
        listing-line(contained(entry.name), entry.page, entry.target, room)
      }
    }
    set text(8.4pt)
    in-columns(if m.is-large { (3,) } else { (2,) }, entries.len(), lines-for, m, m.height)
  }
}
