// The drawings that stand in for a weapon with no picture.
// They are drawn as curves, because an SVG image could not take a CMYK colour.

// SVG path data, such as "M0,0 Q10,0 20,5 Z". The drawings use only these steps, with absolute coordinates.
#let steps = (M: curve.move, L: curve.line, Q: curve.quad, C: curve.cubic)
#let components-of(path) = for (captures: (verb, coordinates)) in path.matches(regex("([MLQCZ])([^MLQCZ]*)")) {
  let points = for point in coordinates.split() {
    let (x, y) = point.split(",")
    ((int(x) * 1pt, int(y) * 1pt),)
  }
  (if verb == "Z" { curve.close(mode: "straight") } else { steps.at(verb)(..points) },)
}

#let drawing-named(name) = {
  let svg = xml("/silhouettes/" + name + ".svg").first()
  let child(tag) = svg.children.find(child => type(child) == dictionary and child.tag == tag)
  let (_, _, width, height) = svg.attrs.viewBox.split().map(int)
  (
    title: child("title").children.first(),
    width: width,
    height: height,
    components: components-of(child("path").attrs.d),
  )
}

// The drawing, as large as fits and centred, in a box of this size. `width` and `height` are absolute lengths.
#let draw-silhouette(name, colour, width, height) = {
  let drawing = drawing-named(name)
  let unit = calc.min(width / drawing.width, height / drawing.height)
  // Scaling the whole shape keeps its coordinates whole, which halves its size in a PDF.
  let whole = curve(fill: colour, fill-rule: "even-odd", stroke: none, ..drawing.components)
  block(width: width, height: height, align(top + left, move(
    dx: (width - drawing.width * unit) / 2,
    dy: (height - drawing.height * unit) / 2,
    scale(unit / 1pt * 100%, origin: top + left, whole),
  )))
}

// `draw-silhouette` with alternative text, which only a figure can give a drawing.
#let silhouette(name, colour, width, height) = box(width: width, height: height, figure(
  draw-silhouette(name, colour, width, height),
  alt: drawing-named(name).title,
  kind: "silhouette",
  supplement: none,
  numbering: none,
  outlined: false,
))
