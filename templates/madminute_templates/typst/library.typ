// What every Typst template can use without importing it.
#import "theme.typ": *
#import "ornaments.typ": slashes, stamp, theme-rule
#import "setup.typ": setup
#import "card.typ" as card-blocks
#import "pages.typ" as page-blocks
