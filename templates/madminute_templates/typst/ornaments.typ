// Small shapes that give each theme its character, on cards and pages alike.
#import "theme.typ": *

// A rectangle with its top left and bottom right corners cut off.
#let chamfered(width, height, cut, ..paint) = polygon(
  ..paint,
  (cut, 0pt), (width, 0pt), (width, height - cut), (width - cut, height), (0pt, height), (0pt, cut),
)

// Slanting bars, like a hazard stripe.
#let slashes(count, height, colour) = box(curve(fill: colour, stroke: none, ..for at in range(count) {
  let (x, bar) = (at * 0.9 * height, 0.5 * height)
  (curve.move((x, height)), curve.line((x + 0.6 * height, 0pt)), curve.line((x + 0.6 * height + bar, 0pt)), curve.line((x + bar, height)))
}))

// Words as if from a rubber stamp.
#let stamp(words, colour, size: 8pt, angle: -4deg) = box(rotate(angle, box(
  stroke: 0.12 * size + colour, radius: 0.2 * size, inset: (x: 0.45 * size, y: 0.35 * size),
  text(size, fill: colour, ..caps, weight: 700, upper(words)),
)))

// The line under a title or a band.
#let theme-rule(width, colour, weight: 2.5pt) = {
  let bar(width, height) = rect(width: width, height: height, fill: colour)
  if not filled { return bar(width, 0.3 * weight) }
  if ornament == "dossier" { return stack(spacing: 0.4 * weight, bar(width, 0.44 * weight), bar(width, 0.16 * weight)) }
  if ornament == "chrome" {
    let (thin, step) = (0.3 * weight, 0.42 * width)
    return polygon(fill: colour, (0pt, 0pt), (width, 0pt), (width, thin), (step + weight, thin), (step, weight), (0pt, weight))
  }
  bar(width, weight)
}

#let is-dark(colour) = oklab(colour).components().first() < 50%

// A dark gun on a transparent ground would be lost on a dark page. On a light page, this is none.
#let picture-ground = if is-dark(page-colour) { ink }

// The distance from the edge of a plate of this size to its content.
#let get-plate-padding(width, height) = calc.clamp(0.11 * calc.min(width, height).pt(), 4, 12) * 1pt

// A light, framed plate of `width` by `height`, with `body` centred inside its padding.
#let draw-plate(width, height, body) = {
  let fill = if is-dark(page-colour) { ink } else { page-colour }
  let frame-inset = 0.4 * get-plate-padding(width, height)
  let (frame-width, frame-height) = (width - 2 * frame-inset, height - 2 * frame-inset)
  let stroke = 0.5pt + color.mix((accent, 55%), (band, 45%), space: rgb)
  let draw-shape(width, height, cut, ..paint) = if ornament == "chrome" {
    chamfered(width, height, cut, ..paint)
  } else { rect(width: width, height: height, ..paint) }
  let centre(body) = block(width: width, height: height, spacing: 0pt, align(center + horizon, body))
  stack(
    draw-shape(width, height, 2.6 * frame-inset, fill: fill), -height,
    centre(draw-shape(frame-width, frame-height, 2 * frame-inset, stroke: stroke)), -height,
    centre(body),
  )
}

// `picture` (a `path` and an `aspect`) at the largest size that fits. If `ground` is dark, a plate is included in that size.
#let on-plate(picture, width, height, alt, ground: page-colour) = {
  let padding = if is-dark(ground) { get-plate-padding(width, calc.min(height, width / picture.aspect)) } else { 0pt }
  let image-width = calc.min(width - 2 * padding, (height - 2 * padding) * picture.aspect)
  let image-height = image-width / picture.aspect
  let body = image(picture.path, width: image-width, height: image-height, alt: alt)
  if padding == 0pt { body } else { draw-plate(image-width + 2 * padding, image-height + 2 * padding, body) }
}

#let on-light-ground(picture, outset: 2pt) = if picture-ground == none { picture } else {
  block(fill: picture-ground, outset: outset, picture)
}
