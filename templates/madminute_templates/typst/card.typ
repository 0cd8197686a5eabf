// The blocks of a card face: the `card.` names of the manual. Each goes under the one before.
#import "card_frame.typ": art, emblem, footer, title, window
#import "card_figures.typ": choice, details, figures, meter
#import "card_tables.typ": cells, heading, ranges, remark, rows
#import "card_room.typ": boxes, notes
