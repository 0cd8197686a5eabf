// Typst prints a character that no font has as an empty box, and says nothing. So madminute looks for them.
#import "fitting.typ": report

// All but the Latin, Cyrillic and punctuation that the built-in fonts are known to have.
#let rare = regex("[^\\x00-\\x{17e}\\x{400}-\\x{45f}–—‘’‚“”„…•†€⅓⅙−≤]+")

#let reporting-rare-characters(body) = {
  show rare: characters => characters + report(rare: characters.text)
  body
}

#let report-missing(characters) = context {
  let ink-of(character) = measure(text(top-edge: "bounds", bottom-edge: "bounds", character))
  let empty-box = ink-of("\u{10fffd}")
  report(missing: characters.filter(character => ink-of(character) == empty-box))
}
