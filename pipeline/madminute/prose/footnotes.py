"""The footnote definitions of one Markdown text."""

from collections.abc import Sequence

from markdown_it.token import Token
from markdown_it.utils import EnvType

from madminute.findings import prose_codes
from madminute.findings.messages import quote_value
from madminute.prose.block_converter import BlockConverter
from madminute.prose.blocks import PageBreak, Span, flatten_blocks
from madminute.prose.document import Document, ParseOptions
from madminute.prose.markup_checks import create_unprinted_problem


class Footnotes:
    """Splits `tokens` into `body_tokens` and definitions, and converts a definition on its first reference."""

    def __init__(
        self, tokens: Sequence[Token], environment: EnvType, options: ParseOptions, document: Document
    ) -> None:
        self._environment, self._document = environment, document
        self._options = options._replace(allows_page_breaks=False, allows_footnotes=False)
        self._definitions: list[tuple[Token, list[Token]]] = []
        self._notes: dict[str, list[Span]] = {}
        self.body_tokens: list[Token] = []
        stack = [self.body_tokens]
        for token in tokens:
            if token.type == "footnote_reference_open":
                stack.append([])
                self._definitions.append((token, stack[-1]))
            elif token.type == "footnote_reference_close":
                stack.pop()
            else:
                stack[-1].append(token)
        self._tokens_by_label = {token.meta["label"]: body for token, body in reversed(self._definitions)}

    def get_note(self, reference: Token, line_index: int) -> list[Span] | None:
        label = reference.meta.get("label")
        if label is None:
            note = self._environment["footnotes"]["list"][reference.meta["id"]]
            source_map = [line_index, line_index + 1]
            return self._convert([Token("inline", "", 0, {}, source_map, 0, note["tokens"], note["content"])])
        if label not in self._tokens_by_label:
            self._report_reference(label, "a reference to a footnote that is not defined", line_index)
            return None
        if label not in self._notes:
            self._notes[label] = self._convert(self._tokens_by_label[label])
        return self._notes[label]

    def report_unused(self) -> None:
        for token, body in self._definitions:
            label = token.meta["label"]
            is_duplicate = self._tokens_by_label[label] is not body
            if token.map and (is_duplicate or label not in self._notes):
                why = "an earlier footnote has the same label" if is_duplicate else "nothing refers to this footnote"
                problem = create_unprinted_problem(f"[^{label}]", why, "Give each footnote a label that the text uses.")
                self._document.problems.append((problem, token.map[0]))

    def _convert(self, tokens: Sequence[Token]) -> list[Span]:
        elements = BlockConverter(tokens, self._options, self._document, self._get_nested_note).convert()
        return flatten_blocks(element for element in elements if not isinstance(element, PageBreak)) or [Span(" ")]

    def _get_nested_note(self, reference: Token, line_index: int) -> list[Span] | None:
        """Only an inline note may be nested, because labelled ones could refer to each other."""
        if "label" not in reference.meta:
            return self.get_note(reference, line_index)
        self._report_reference(reference.meta["label"], "a footnote inside a footnote", line_index)
        return None

    def _report_reference(self, label: str, what: str, line_index: int) -> None:
        problem = prose_codes.RAW_MARKUP(value=quote_value(f"[^{label}]"), subject=what)
        self._document.problems.append((problem, line_index))
