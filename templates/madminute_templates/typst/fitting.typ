// Setting an editor's text so that it stays inside its room. These functions measure, so they need a context.

// Tell madminute something. It reads these notes in the order of the document.
#let report(..facts) = [#metadata(facts.named())<report>]

// `origin` is a weapon's id and a field's key, or none. It is only passed on, in the report of text that is too long.

#let smallest-text = 6.5pt

#let starts-right-to-left = regex("^\P{L}*[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}]")
#let is-a-figure = regex("^\D{0,4}[0-9][0-9,.+\u{a0}]{0,20}\D{0,4}$")
#let up-to-a-slash-or-hyphen = regex("-?(?:[^\s/-]|\u{a0})+[/-]*|[/-]+")
// A line can break at a space, unless the space has no width at all.
#let may-break = h(0.001pt)

#let width-of(words, ..style) = measure(text(..style, words)).width

// No letter is much wider than an em, so most text is known to fit without being measured.
#let is-wider(words, room, size, ..style) = words.len() * size > room and width-of(words, size, ..style) > room

// The stretches of text that are kept whole if at all possible.
#let pieces-of(words) = words.matches(up-to-a-slash-or-hyphen).map(it => it.text)

// A word that is too wide may break after a slash or a hyphen, and at worst anywhere but in a figure.
#let breakable(word, room, size, origin: none, ..style) = {
  if not is-wider(word, room, size, ..style) { return word }
  let pieces = pieces-of(word).map(piece => {
    if not is-wider(piece, room, size, ..style) { return piece }
    if piece.contains(is-a-figure) { return report(too-long: word, origin: origin) }
    piece.clusters().join(may-break)
  })
  pieces.join(may-break)
}

// Text at one size, on as many lines as it takes.
#let wrap(words, room, size, origin: none, ..style) = {
  let paragraphs = for paragraph in words.split("\n") {
    let each-word = paragraph.split(" ")
    let may-be-wide = calc.max(..each-word.map(str.len)) * size > room
    let body = if not may-be-wide { paragraph } else {
      each-word.map(word => breakable(word, room, size, origin: origin, ..style)).join(" ")
    }
    // The direction of a paragraph is that of its first letter.
    (if paragraph.contains(starts-right-to-left) { text(dir: rtl, body) } else { body },)
  }
  text(size, ..style, paragraphs.join(parbreak()))
}

// Sizes from `largest` down to `least`, which is the last.
#let sizes-from(largest, least, step: 0.5pt) = {
  range(calc.max(0, calc.ceil((largest - least) / step))).map(steps => largest - steps * step) + (least,)
}

// Text in the largest type, up to `size`, at which it takes no more than `lines`.
#let fit(words, room, size, lines: 1, least: smallest-text, origin: none, ..style) = {
  let at-full-size = text(size, ..style, words)
  if words.len() * size <= room { return at-full-size }
  let width = measure(at-full-size).width
  if width <= room { return at-full-size }
  let least = calc.min(least, size)
  let on-one-line = 0.1pt * calc.floor(size.pt() * 10 * room / width)
  if on-one-line >= (if lines == 1 { least } else { calc.max(least, 0.8 * size) }) {
    return text(on-one-line, ..style, words)
  }
  let widest-piece = calc.max(..pieces-of(words).map(piece => width-of(piece, size, ..style)))
  for size in sizes-from(size * calc.min(0.9, 0.97 * room / widest-piece), least) {
    let wrapped = wrap(words, room, size, origin: origin, ..style)
    let allowed = measure(text(size, ..style, (("X",) * lines).join("\n"))).height
    if measure(wrapped, width: room).height <= allowed + 1pt { return wrapped }
  }
  report(too-long: words, origin: origin)
}
