// Card faces on pages. madminute says where each goes; numbers are in points.
#import "theme.typ": page-colour
#import "card_style.typ": margin
#import "face.typ": face, face-setup, template-of

#let to-points(numbers) = numbers.map(number => number * 1pt)

// The position is that of the trimmed corner. Colour is kept as far as the bleed, on each side.
#let placed(slot, card) = {
  let (left, top, right, bottom) = to-points(slot.bleed)
  let with-bleed = block(
    width: card.width * 1pt + left + right,
    height: card.height * 1pt + top + bottom,
    inset: (left: left + margin, top: top + margin, right: right + margin, bottom: bottom + margin),
    fill: if page-colour != rgb("#ffffff") { page-colour },
    clip: true,
    face(template-of(slot.face.source), slot.face, card),
  )
  place(dx: slot.x * 1pt - left, dy: slot.y * 1pt - top, if slot.turned { rotate(180deg, with-bleed) } else { with-bleed })
}

#let cutting-marks(marks) = place(block(width: 100%, height: 100%, for mark in marks {
  block(height: 0pt, move(dx: mark.x * 1pt, dy: mark.y * 1pt, line(
    end: (mark.dx * 1pt, mark.dy * 1pt),
    stroke: (thickness: 0.3pt, dash: if mark.is_fold { "densely-dashed" }),
  )))
}))

#let sheets-of(layout) = for sheet in layout.pages {
  block(width: 100%, height: 100%, breakable: false, {
    for slot in sheet.slots { placed(slot, layout.card) }
    if sheet.has_marks { cutting-marks(layout.marks) }
  })
}

#let deck(read-layout) = {
  let (width, height, ..) = read-layout()
  set page(width: width * 1pt, height: height * 1pt, margin: 0pt, fill: white)
  show: face-setup
  // Typst reuses a measurement only in the same context. This one holds no data, so it is the same in every piece.
  context sheets-of(read-layout())
}
