// The rules that hold in every document.
#import "theme.typ": *
#import "glyphs.typ": reporting-rare-characters

#let setup(body) = {
  set document(title: design.title, date: none)
  set page(width: design.paper.width * 1pt, height: design.paper.height * 1pt)
  set page(fill: page-colour) if page-colour != rgb("#ffffff")
  set text(font: body-font, size: 8pt, fill: ink, ligatures: false, overhang: false)
  set text(lang: design.language, region: design.region)
  set smartquote(enabled: false)
  reporting-rare-characters(body)
}
