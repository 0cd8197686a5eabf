// A very large document would take too much memory, so it is set a piece at a time and the PDFs are joined.
// Every piece has the whole source, so that a template's own rules hold throughout, and keeps only its own part.
#import "content.typ": *
#import "fitting.typ": report

// What the contents and the index need to know of the other pieces.
#let elsewhere = state("elsewhere", (headings: none, entries: ()))

// It becomes a link to that page when the pieces are joined.
#let link-to(page) = "page:" + str(page)

#let cut() = [#metadata(none)<cut>]

// The body's parts between cuts. A cut inside a container is not seen.
#let parts-of(body) = {
  if body.at("label", default: none) == <cut> { return ([], []) }
  if is-styled(body) { return parts-of(body.child).map(part => with-styles-of(body, part)) }
  let parts = ((),)
  if not is-sequence(body) { return (body,) }
  for child in body.children {
    let (first, ..others) = parts-of(child)
    parts.last().push(first)
    parts += others.map(part => (part,))
  }
  parts.map(children => children.join(default: []))
}

#let piece(plan, body) = {
  let parts = parts-of(body)
  let page-of(element) = counter(page).at(element.location()).first()
  // Typst mirrors the margins by a page's place in the file, whatever its number.
  set page(binding: if calc.odd(plan.first_page) { left } else { right })
  counter(page).update(plan.first_page)
  elsewhere.update((headings: plan.headings, entries: plan.entries))
  context report(piece: (
    pieces-in-all: parts.len(),
    last-page: counter(page).final().first(),
    headings: query(heading).filter(it => it.outlined and it.body.has("text")).map(it => (it.body.text, page-of(it))),
    entries: query(<index-entry>).map(entry => (..entry.value, page: page-of(entry))),
  ))
  parts.at(plan.number)
}
