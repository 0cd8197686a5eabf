// The blocks of the book: the `book.` names of the manual.
#import "book_covers.typ": back-cover, back-face, cover, cover-ground, front-face
#import "book_entries.typ": entries
#import "book_front.typ": credits, title-page
#import "book_listings.typ": contents, index
#import "book_openers.typ": opener, plain-opener, see-also, subheading
#import "book_page.typ": continued, new-page, setup
#import "book_prose.typ": chapter-prose, remark, with-footnote-style
#import "book_tables.typ": stat-table
