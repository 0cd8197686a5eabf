// Looking inside a template's content. Typst has no public names for these two kinds of it.

// Several things, one after another, as its `children`.
#let is-sequence(body) = body.func() == [].func()

// A `child` under the `styles` of some set or show rules.
#let is-styled(body) = body.func() == text(red)[].func()

#let with-styles-of(styled, body) = styled.func()(body, styled.styles)
