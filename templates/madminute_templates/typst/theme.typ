// The colours and fonts in force. They come from the theme and from madminute.toml.
#let design = json("/design.json")

#let page-colour = rgb(design.theme.page)
#let ink = rgb(design.theme.ink)
#let muted = rgb(design.theme.muted)
#let hairline = rgb(design.theme.hairline)
#let accent = rgb(design.theme.accent)
#let tint = rgb(design.theme.tint)
#let band = rgb(design.theme.band)
#let band-text = rgb(design.theme.band_text)
#let band-soft = color.mix((band-text, 78%), (band, 22%), space: rgb)
// The accent, made light or dark enough to stand on the band.
#let accent-on-band = color.mix((accent, 70%), (band-text, 30%), space: rgb)
// Whether large areas are filled, or only outlined.
#let filled = design.theme.filled
// The shapes and decoration: "plain", "dossier" or "chrome".
#let ornament = design.theme.ornament
#let hue-of(type) = rgb(design.theme.types.at(type))

// Each is a list of families: the chosen one, then every other for the characters that it lacks.
#let body-font = design.fonts.body
#let heading-font = design.fonts.heading
#let label-font = design.fonts.label
#let prose-font = design.fonts.prose

// Type styles, to spread into `text`.
#let bold = (weight: 700)
// A typewriter spaces its letters widely enough as it is.
#let caps = (font: label-font, weight: 600, tracking: if ornament == "dossier" { -0.02em } else { 0.06em })
#let display = (font: heading-font, weight: 700)
