// Typst lets a long word or a fixed-size shape run over its edge. The blocks guard against that themselves;
// this reports it in the Typst that a template writes between them.
#import "content.typ": *
#import "fitting.typ": report

#let in-points(size, whole) = {
  if type(size) not in (length, ratio, relative) { return 0pt }
  let size = size + 0% + 0pt
  size.ratio * whole + size.length.to-absolute()
}

#let overflows(shape, room) = {
  if shape.has("columns") { return shape.columns.map(column => in-points(column, room)).sum(default: 0pt) > room + 0.5pt }
  let width = in-points(shape.at("width", default: auto), room)
  let height = in-points(shape.at("height", default: auto), 0pt)
  if width > room + 0.5pt { return true }
  if height == 0pt or type(shape.at("body", default: none)) != content { return false }
  measure(shape.body, width: if width > 0pt { width } else { room }).height > height + 0.5pt
}

#let watched(part, room) = {
  show regex("\S{3,}"): word => word + context if measure(word).width > room { report(too-long: word.text) }
  show selector.or(box, block, rect, image, grid, table): shape => {
    shape + context if overflows(shape, room) { report(overflow: true) }
  }
  part
}

// What is placed by hand is meant to lie over or beyond the rest.
#let checked(body, room) = {
  if is-sequence(body) { return body.children.map(part => checked(part, room)).join() }
  if is-styled(body) { return with-styles-of(body, checked(body.child, room)) }
  let is-block = body.at("label", default: none) in (<title>, <card-block>)
  if is-block or body == [ ] or body.func() in (place, parbreak) { body } else { watched(body, room) }
}
