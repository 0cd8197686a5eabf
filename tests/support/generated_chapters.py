"""Seeded chapters whose words are unique, so that each can be traced from its source line to the output."""

import random
import re
from itertools import count

# Each `W` becomes a unique word, each `P` a unique private word, and each `N` a label for the whole fragment.
INLINE_FRAGMENTS = [
    *("W", "W W", "*W*", "**W**", "~~W~~", "==W==", "`W`", '"W"', "2*W 3*W", "W<br>W", "<b>W</b>", "**W", "W | W"),
    *("[W](#luger)", "[W](#lost)", "[W](https://example.org)", '[W](#luger "W")', "[[Luger|W]]", "[[W]]", "[W][W]"),
    *("W^[W]", "W[^lost]", "W %%P%%", "W <!-- P -->", "{{bold W}}", "{{W}}", "{W}", "W :: W", "`W\nW`"),
]
BLOCK_FRAGMENTS = [
    *("I I\nI", "## I", "I\n---", "- I\n- I", "1. I\n3. I", "> I", "> [!tip] I\n> I", "> [!tip]- I", "---", ":"),
    *("{{note\nI\n}}", "{{note\n##### I\n- I\n}}", "{{wide\nI\n}}", "{{note\nI", "}}", "::: tip W\nI\n:::"),
    *("| W | W |\n|-|-|\n| I | I |", "| W |\n|-|\n| W | W |", "| W | W |\n| W | W |", "> | W |\n> |-|\n> | W | W |"),
    *("W[^N]\n\n[^N]: I", "[^N]: W", "W[^N]\n\n[^N]: W\n\n    W", "W[^N]\n\n[^N]: W\n[^N]: W", "[W]: W"),
    *(
        "```\nW\n```",
        "```W W\nW\n```",
        "```css\nP\n```",
        "---\n\n    W",
        "%%\nP\n\nP\n%%",
        "<!--\nP\n-->",
        "<div>\nI\n</div>",
    ),
    *("\\page", "\\column", "> \\page"),
]
WORD = re.compile(r"w[0-9]+q")
PRIVATE_WORD = re.compile(r"p[0-9]+q")


def generate_chapter(seed, block_count):
    generator, numbers = random.Random(seed), count()
    fragments = []
    for index in range(block_count):
        fragment = generator.choice(BLOCK_FRAGMENTS).replace("N", f"n{index}")
        fragments.append(re.sub("I", lambda _: generator.choice(INLINE_FRAGMENTS), fragment))
    return re.sub("[WP]", lambda match: f"{match[0].lower()}{next(numbers)}q", "\n\n".join(fragments))


def find_lost_words(source, printed_text, reported_lines, word_pattern=WORD):
    """Return the words of `source` that are not in `printed_text`, and whose one-based line has no finding."""
    return [
        word
        for line_number, line in enumerate(source.split("\n"), 1)
        if line_number not in reported_lines
        for word in word_pattern.findall(line)
        if word.casefold() not in printed_text.casefold()
    ]
