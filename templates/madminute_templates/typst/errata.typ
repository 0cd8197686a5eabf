// The entries of an errata sheet.
#import "theme.typ": *
#import "fitting.typ": wrap

#let (text-size, table-size) = (9.5pt, 8.6pt)
// The narrowest page has at least this much room, and only a word that is wider has to be broken.
#let least-room = 330pt

#let sentence(words) = block(above: 8pt, below: 8pt, context par(leading: 0.6em, wrap(words, least-room, text-size)))

#let profile-line(stats) = {
  let stat(it) = if it.is_changed { text(..bold, fill: accent, it.text) } else { it.text }
  // A line never starts with a bullet.
  par(leading: 0.6em, text(text-size, stats.map(stat).join("\u{a0}• ")))
}

// Each row has a `field`, its `old` and `new` values, and a `result` to print under them.
#let changes-table(rows, headers) = {
  let cell(words, ..style) = wrap(words, least-room / 3, table-size, ..style)
  let title(words) = table.cell(fill: tint, text(6.5pt, fill: muted, ..caps, upper(words)))
  let cells(row) = {
    (cell(row.field, ..bold), cell(row.old, fill: muted), cell(row.new, ..bold))
    if row.result != "" {
      let result = wrap(row.result_sentence, least-room, table-size)
      (table.cell(colspan: 3, inset: (x: 4pt, top: 1pt, bottom: 5pt), result),)
    }
    (table.hline(stroke: 0.4pt + hairline),)
  }
  set par(leading: 0.55em)
  table(
    columns: (1fr, 1fr, 1fr), inset: (x: 4pt, y: 4.5pt), stroke: none,
    table.header(..headers.map(title)),
    ..rows.map(cells).flatten(),
  )
}

// A weapon's name, its profile as it should now read, and what has changed. All but a very long one stay on a page.
#let entry(name, stats, rows: (), location: "", headers: ("Entry", "Was", "Now")) = {
  let length = rows.map(row => (row.field + row.old + row.new + row.result).len() + 100).sum(default: 0)
  block(above: 16pt, below: 8pt, breakable: length > 1500, context {
    block(below: 7pt, sticky: true, {
      wrap(name, least-room, 12pt, ..display)
      if location != "" { h(8pt) + box(text(table-size, fill: muted, location)) }
    })
    block(below: 8pt, sticky: rows != (), profile-line(stats))
    if rows != () { changes-table(rows, headers) }
  })
}
