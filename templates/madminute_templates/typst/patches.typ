// Draws the pages of a PDF as pictures, for the press files. They come in pairs: one on paper, and one on nothing.
// Each size is in pixels, at one to a point.
#let patches(file, sizes) = for (at, (width, height)) in sizes.enumerate() {
  for (number, ground) in ((2 * at + 1, white), (2 * at + 2, none)) {
    page(width: width * 1pt, height: height * 1pt, margin: 0pt, fill: ground, {
      place(image(file, format: "pdf", page: number, width: 100%, height: 100%, fit: "stretch"))
    })
  }
}
