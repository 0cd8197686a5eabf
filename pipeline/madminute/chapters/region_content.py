"""The content of a region, in a form that is independent of the manuscript's format."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from madminute.findings.messages import quote_value

BlockKind = Literal["header", "row", "name", "text", "source", "other", "object"]

_CHECKSUM_LENGTH = 16
_MAX_QUOTED_BLOCKS = 10


class Block(NamedTuple):
    """A paragraph, a table row or a non-text object.

    `kind` is `object` for a Word feature such as a field, which `label` names, and `other` for text whose formatting
    the built-in templates do not use. The remaining kinds are the parts of a generated table or profile.
    """

    kind: BlockKind
    cells: tuple[str, ...]
    label: str = ""

    @property
    def text(self) -> str:
        return " | ".join(self.cells)

    @property
    def key(self) -> tuple[str, ...]:
        """The identity of the block. It omits `kind`, which changes if the author applies another style."""
        return self.label, *self.cells


class RegionContent(NamedTuple):
    blocks: Sequence[Block]
    # The checksum that `sync` stored with the region. 0.2.0 stored none.
    stored_checksum: str | None = None

    def has_same_text(self, blocks: Sequence[Block]) -> bool:
        return _get_text_keys(self.blocks) == _get_text_keys(blocks)


def _get_text_keys(blocks: Iterable[Block]) -> list[tuple[str, ...]]:
    return [block.key for block in blocks if block.kind != "object"]


def compute_checksum(blocks: Iterable[Block]) -> str:
    """Manuscripts store the result, so a change to it makes every stored region appear edited."""
    return hashlib.sha256(json.dumps([block.key for block in blocks]).encode()).hexdigest()[:_CHECKSUM_LENGTH]


def describe_blocks(blocks: Sequence[Block]) -> str:
    descriptions = [_describe_block(block) for block in blocks[:_MAX_QUOTED_BLOCKS]]
    if len(blocks) > _MAX_QUOTED_BLOCKS:
        descriptions.append(f"and {len(blocks) - _MAX_QUOTED_BLOCKS:,} more")
    return ", ".join(descriptions)


def _describe_block(block: Block) -> str:
    if not block.label:
        return quote_value(block.text)
    return f"{block.label} ({quote_value(block.text)})" if block.text else block.label
