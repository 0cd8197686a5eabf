// The cover for the press: back, spine and front on one sheet.
#import "book_style.typ": *
#import "book_covers.typ": back-face, front-face
#import "fitting.typ": width-of

#let (smallest-on-a-spine, largest-on-a-spine) = (7pt, 18pt)

// The title, and the author if there is room, to be read from the head down. Nothing if the type would be too small.
// This needs a context.
#let spine-lettering(facts, length, depth) = {
  let title = in-title-case(facts.title)
  if title == "" { return }
  let size = calc.min(largest-on-a-spine, depth, 10pt * (length / width-of(title, 10pt, ..display)))
  if size < smallest-on-a-spine { return }
  // These edges take in the tallest letters and the longest tails, so the line is centred between the folds.
  set text(fill: band-text, top-edge: 0.78em, bottom-edge: -0.16em, ..display)
  let (title, author) = (text(size, title), text(calc.max(smallest-on-a-spine, 0.72 * size), facts.author))
  let has-room = measure(title).width + measure(author).width + 30pt < length
  let line = if facts.author != "" and has-room { title + h(1fr) + author } else { title }
  rotate(90deg, reflow: true, block(width: length + 1pt, align(center, line)))
}

// `sheet` gives a face's width and height, the spine's width and margin, the bleed and the barcode's height, in points.
#let wrap-round(file, sheet) = {
  let facts = json(file)
  let (width, height, spine, bleed) = (sheet.width * 1pt, sheet.height * 1pt, sheet.spine * 1pt, sheet.bleed * 1pt)
  set page(width: 2 * width + spine, height: height, margin: 0pt, bleed: bleed)
  set text(9pt, region: if design.language == "en" and design.region == none { "gb" } else { design.region })
  set block(spacing: 0pt)
  let ends = (top: bleed, bottom: bleed)
  context {
    // The back's ground runs on over the spine and under the front, so that no paper shows between them.
    let back-bleed = (..ends, left: bleed, right: spine + 1pt)
    place(back-face(facts, width, height, bleed: back-bleed, barcode-height: sheet.barcode-height * 1pt))
    place(dx: width + spine, front-face(facts, width, height, bleed: (..ends, left: 0pt, right: bleed)))
    let lettering = spine-lettering(facts, 0.8 * height, spine - 2pt * sheet.spine-margin)
    place(dx: width, block(width: spine, height: height, align(center + horizon, lettering)))
  }
}
