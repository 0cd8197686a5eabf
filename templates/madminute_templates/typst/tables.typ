// Tables that run across pages, with their headers repeated.
#import "theme.typ": *
#import "fitting.typ": *

#let (padding, header-size, note-size) = (3pt, 6.5pt, 6.9pt)
// The first column wraps before it gets narrower than this many ems. A piece wider than the other is a link or the like.
#let (name-ems, widest-piece) = (13, 90pt)

// Every column keeps its `least`, and none gets more than its `most`. The widest are the first to be narrowed.
#let share-out(least, most, room) = {
  let capped(cap) = least.zip(most).map(((low, high)) => calc.max(low, calc.min(high, cap)))
  let cap = calc.max(0pt, ..most)
  while cap > 0pt and capped(cap).sum(default: 0pt) > room { cap = calc.min(cap - 1pt, room) }
  capped(cap)
}

// The largest type in which no figure has to break, and the width of each column in it. None if there is no such type.
#let column-plan(headers, rows, width) = {
  let distinct = headers.zip(..rows).map(((_, ..column)) => column.sorted().dedup())
  let ems(texts, ..style) = width-of(texts.join("\n", default: ""), 1pt, ..style).pt()
  let whole = (ems(distinct.first(), ..bold), ..distinct.slice(1).map(ems))
  let pieces = distinct.slice(1).map(texts => ems(pieces-of(texts.join(" ", default: ""))))
  let titles = headers.map(header => header-size * ems(upper(header).split(), ..caps))
  let padded(title, needed) = calc.max(title, needed) + 2 * padding + 0.2pt

  for size in (7.6pt, 7pt, smallest-text) {
    let (name, ..most) = titles.zip(whole).map(((title, ems)) => padded(title, ems * size))
    let least = titles.slice(1).zip(pieces).map(((title, ems)) => padded(title, calc.min(ems * size, widest-piece)))
    let room = width - calc.min(name, name-ems * size)
    if least.sum(default: 0pt) <= room {
      let widths = share-out(least, most, room)
      let spare = calc.clamp((width - name - widths.sum(default: 0pt)).pt() / headers.len(), 0, 26) * 1pt
      widths = widths.map(width => width + spare)
      return (size: size, widths: (width - widths.sum(default: 0pt), ..widths), needs: (name, ..most))
    }
  }
}

// Each row has `cells`, the `notes` to print under them, and perhaps an `index` key for its first cell.
// The first column is bold. It and the last `words` columns hold words, and the rest figures.
// Text that is too long is reported with its row's `weapon_id` and its column's field key, from `keys`.
#let data-table(headers, rows, words, keys, width, row-padding: 4.3pt) = {
  let origin(row, key) = if row.weapon_id != none { (row.weapon_id, key) }
  let plan = column-plan(headers, rows.map(row => row.cells), width)
  if plan == none {
    let cells = headers.map(header => (too-long: header)) + for row in rows.rev() {
      row.cells.zip(keys).slice(1).map(((cell, key)) => (too-long: cell, origin: origin(row, key)))
    }
    return report(..cells.sorted(key: cell => cell.too-long.len()).last())
  }
  let rooms = plan.widths.map(width => width - 2 * padding)
  let must-wrap = plan.widths.zip(plan.needs).map(((width, needed)) => width < needed)

  let (cells, shades) = ((), (band,))
  for (number, row) in rows.enumerate() {
    let (name, ..others) = for (at, words) in row.cells.enumerate() {
      (if not must-wrap.at(at) { words } else {
        wrap(words, rooms.at(at), plan.size, origin: origin(row, keys.at(at)), ..if at == 0 { bold })
      },)
    }
    name = text(..bold, name)
    if row.index != none { name += [#metadata((name: row.cells.first(), key: row.index))<index-entry>] }
    let lines = if row.notes == () { 1 } else { 2 }
    // Spanning both lines, the name keeps a note with its figures. Only a long note may run on to the next page.
    let is-long = (..row.cells, ..row.notes.map(array.first)).map(str.len).sum() > 1500
    cells.push(table.cell(rowspan: lines, breakable: is-long, name))
    cells += others
    if lines == 2 {
      let room = width - plan.widths.first() - 2 * padding
      let notes = row.notes
        .map(((note, key)) => wrap(note, room, note-size, origin: origin(row, key), fill: muted))
        .join([#h(0.6em)·#h(0.6em)])
      cells.push(table.cell(colspan: headers.len() - 1, align: start, inset: (x: padding, top: 0pt, bottom: 4.5pt), notes))
    }
    if not filled { cells.push(table.hline(stroke: 0.3pt + hairline)) }
    shades += (if calc.odd(number) { tint },) * lines
  }

  set text(plan.size)
  set par(leading: 0.5em, spacing: 0.5em)
  let title(header) = table.cell(align: bottom, text(header-size, fill: band-text, ..caps, upper(header)))
  block(below: 8pt, table(
    columns: plan.widths,
    inset: (x: padding, y: row-padding),
    align: range(headers.len()).map(at => if 0 < at and at < headers.len() - words { center } else { left }),
    fill: (_, line) => shades.at(line),
    stroke: none,
    table.header(..headers.map(title), table.hline(stroke: if not filled { 0.8pt + ink })),
    ..cells,
    table.hline(stroke: 0.6pt + ink),
  ))
}
