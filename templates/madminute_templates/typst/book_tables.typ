// The summary tables, and the live tables of chapters.
#import "book_style.typ": metrics
#import "tables.typ": column-plan, data-table

#let does-table-fit(headers, rows, width) = headers.len() <= 3 or {
  let plan = column-plan(headers, rows.map(row => row.cells), width)
  plan != none and plan.size >= 7pt
}

// Columns that are too many for the page are dealt into two tables, each with the first column.
#let tables-of(headers, rows, words, keys, width) = {
  if does-table-fit(headers, rows, width) {
    let body = data-table(headers, rows, words, keys, width, row-padding: if metrics().is-compact { 3pt } else { 3.8pt })
    return block(above: 10pt, below: 12pt, breakable: rows.len() > 5, body)
  }
  let middle = calc.ceil(headers.len() / 2)
  for (start, end) in ((1, middle), (middle, headers.len())) {
    let some(cells) = (cells.first(), ..cells.slice(start, end))
    let own-words = calc.clamp(words - (headers.len() - end), 0, end - start)
    tables-of(some(headers), rows.map(row => (..row, cells: some(row.cells))), own-words, some(keys), width)
  }
}

// A table across both of the page's columns. A float cannot break, so a tall one is halved.
#let draw-floating-tables(headers, rows, words, keys, m) = {
  let body = tables-of(headers, rows, words, keys, m.full-width)
  if measure(body, width: m.full-width).height < 0.85 * m.height {
    return place(bottom, float: true, scope: "parent", clearance: 14pt, body)
  }
  if rows.len() == 1 { return tables-of(headers, rows, words, keys, m.width) }
  for half in rows.chunks(calc.ceil(rows.len() / 2)) { draw-floating-tables(headers, half, words, keys, m) }
}

#let stat-table(file) = context {
  let ((headers, rows, text_column_count, field_keys), m) = (json(file), metrics())
  if page.columns == 1 or does-table-fit(headers, rows, m.width) {
    tables-of(headers, rows, text_column_count, field_keys, m.width)
  } else { draw-floating-tables(headers, rows, text_column_count, field_keys, m) }
}
