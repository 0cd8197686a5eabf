// The card blocks that take whatever room the others leave: notes, and boxes to tick.
#import "theme.typ": *
#import "fitting.typ": *
#import "card_style.typ": *
#import "card_frame.typ": picture-or-drawing
#import "ornaments.typ": is-dark

// Calls `draw` with the height that the other blocks leave. `room` is that height, or none while the face is measured.
// It is auto on an unmeasured face, and on a custom template's, whose blocks may be nested or share the height.
// Typst lays out an `fr` block twice: with the face's whole height, and then with what is left. Drawing is slow, so it is
// skipped the first time. The sliver of space makes the two heights differ, even on a face that holds nothing else.
#let sliver = 0.001pt
#let in-the-room-left(look, room, draw) = {
  v(sliver)
  if room == none { block(height: 0pt) } else if room != auto { draw(room) } else {
    card-block(look, 0pt, height: 1fr, layout(size => {
      let is-whole = calc.abs(size.height - look.height) < sliver / 2
      if not is-whole and size.height.pt() < float.inf { draw(size.height) }
    }))
  }
}

// The longest start of the text that fits, and the rest.
#let split-to-fit(words, fits) = {
  let cuts = (0,) + words.matches(regex("\S{1,30}\s*")).map(word => word.end)
  let (low, high) = (0, cuts.len() - 1)
  while low < high {
    let middle = calc.quo(low + high + 1, 2)
    if fits(words.slice(0, cuts.at(middle)).trim()) { low = middle } else { high = middle - 1 }
  }
  (words.slice(0, cuts.at(low)).trim(), words.slice(cuts.at(low)))
}

#let writing-lines(width, height) = curve(stroke: thin-line, ..for line in range(calc.floor((height - 10pt) / 12pt)) {
  let y = height - 9pt - line * 12pt
  (curve.move((0pt, y)), curve.line((width, y)))
})

#let under-notes(look, room, ruled, art) = {
  if art != none and room > 26pt {
    // In steps, so that cards can share a drawing.
    let height = calc.min(6pt * calc.floor((room - 8pt) / 6pt), 54pt)
    let picture = picture-or-drawing(..art, look.hue, 0.86 * look.width, height)
    block(width: 100%, height: room, align(center + horizon, picture))
  } else if ruled and room > 34pt {
    writing-lines(look.width, room)
  }
}

#let notes-in(size, words, width) = block(width: 100%, breakable: false, inset: (y: 1.5pt), wrap(words, width, size))

// The `body` of the notes in the largest type that fits in `room`, and the `spare` height. None if they do not fit.
#let fit-notes(look, words, room) = for size in (scaled(look, 7.2pt), look.small) {
  let body = if words != "" { notes-in(size, words, look.width) }
  let spare = room - measure(body, width: look.width).height
  if spare >= 0pt { return (body: body, spare: spare) }
}

// What does not fit, even in the smallest type, is reported as left over for another card.
// Any room under the words is ruled for writing, or holds the `art`: a picture's file and a silhouette's name.
#let draw-notes(look, words, ruled, art, continued, room) = {
  if room < 0.01pt { return report(left-over: words) }
  let fitted = fit-notes(look, words, room)
  if fitted != none { return fitted.body + under-notes(look, fitted.spare, ruled, art) }
  let height-of(body) = measure(body, width: look.width).height
  let pointer = pad(top: 2pt, align(right, text(look.small, fill: look.hue, continued)))
  let with-pointer(start) = notes-in(look.small, start, look.width) + pointer
  let (start, rest) = split-to-fit(words, start => height-of(with-pointer(start)) <= room)
  if height-of(with-pointer(start)) <= room { with-pointer(start) }
  report(left-over: rest)
}

#let notes(look, room, ..options) = in-the-room-left(look, room, draw-notes.with(look, ..options))

#let (in-a-group, group-gap, line-gap) = (5, 2.4pt, 2.2pt)

// A pencil mark is invisible on a dark page, so there the boxes have a light fill.
#let tick-box-paint = if is-dark(page-colour) { (fill: ink, stroke: 0.6pt + page-colour) } else { (stroke: 0.45pt + muted) }

// The boxes of one load, in groups, as a single shape.
#let tick-boxes(count, side, groups-across) = curve(..tick-box-paint, ..for first in range(0, count, step: in-a-group) {
  let group = calc.quo(first, in-a-group)
  let x = calc.rem(group, groups-across) * (in-a-group * side + group-gap)
  let y = calc.quo(group, groups-across) * (side + line-gap)
  let boxes = calc.min(in-a-group, count - first)
  let (right, low) = (x + boxes * side, y + side)
  (curve.move((x, y)), curve.line((right, y)), curve.line((right, low)), curve.line((x, low)), curve.close())
  for at in range(1, boxes) { (curve.move((x + at * side, y)), curve.line((x + at * side, low))) }
})

#let smallest-box = 5.6pt

// Where there is room, there are several loads. Where there is too little, a box stands for several shots.
#let draw-boxes(look, heading, shots, aside, per-box, above-boxes, room) = {
  let height = smallest-box + room
  let side = if shots <= 17 and height >= 10pt { 8pt } else { smallest-box }
  let groups-across = calc.floor((look.width + group-gap) / (in-a-group * side + group-gap))
  let most = calc.floor((height + line-gap + 0.01pt) / (side + line-gap)) * groups-across * in-a-group
  let each = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, shots).find(each => shots <= each * most)
  let one-load = tick-boxes(calc.ceil(shots / each), side, groups-across)
  let size = measure(one-load)
  let between = if size.height > side { 5pt } else { line-gap }
  let across = calc.max(1, calc.floor((look.width + 8pt) / (size.width + 8pt)))
  let down = calc.clamp(calc.floor((height + between) / (size.height + between)), 1, 6)
  let aside = (aside, if each > 1 { per-box.replace("{shots}", str(each)) }).filter(it => it != none)
  v(-above-boxes - smallest-box)
  block(height: above-boxes, breakable: false, heading-line(look, heading, (aside.join(", ", default: ""),)))
  block(width: 100%, breakable: false, in-lines(((one-load,) * across,) * down, 8pt, between))
}

#let boxes(look, room, ..options) = {
  let above-boxes = look.small + 4pt
  // The heading and one line of boxes are kept room for, and drawn over.
  card-block(look, 0pt, height: above-boxes + smallest-box, none)
  in-the-room-left(look, room, draw-boxes.with(look, ..options, above-boxes))
}
