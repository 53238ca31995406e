"""Markdown, as GitHub reads it."""

import re
from typing import Any

import pyromark
from pyromark import Options

from ts_ss_qa.documents.builder import Builder
from ts_ss_qa.documents.markup import Markup

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_GFM
    | Options.ENABLE_DEFINITION_LIST
    | Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
)
_TAGS = {
    "Paragraph": "p",
    "BlockQuote": "blockquote",
    "CodeBlock": "pre",
    "MetadataBlock": "pre",
    "List": "ul",
    "Item": "li",
    "FootnoteDefinition": "div",
    "DefinitionList": "dl",
    "DefinitionListTitle": "dt",
    "DefinitionListDefinition": "dd",
    "Table": "table",
    "TableHead": "tr",
    "TableRow": "tr",
    "Strong": "b",
}


def write(text: str, builder: Builder) -> None:
    markup = Markup(builder)
    cursor = _Cursor(text)
    in_head = False
    images = 0
    elements = {"hr", "li", "p", "wbr", *re.findall(r"</(\w+)>", text)}
    event: Any
    for event, span in pyromark.Markdown(options=_OPTIONS).events_with_range(text):
        kind, value = _variant(event)
        if kind in ("Start", "End"):
            name, details = _variant(value)
            tag = _TAGS.get(name, "")
            if name == "Heading":
                tag = (details["level"] if kind == "Start" else details).lower()
            elif name == "TableCell":
                tag = "th" if in_head else "td"
            elif name == "TableHead":
                in_head = kind == "Start"
            elif name == "Image":
                images += 1 if kind == "Start" else -1
            elif name == "HtmlBlock" and kind == "Start":
                _write_html(text, cursor.move(span["start"]), cursor.move(span["end"]), markup)
            (markup.start if kind == "Start" else markup.end)(tag)
        elif images:
            continue
        elif kind in ("Text", "Code"):
            _write_text(value, text, cursor.move(span["start"]), cursor.move(span["end"]), markup)
        elif kind == "SoftBreak":
            markup.soft_break()
        elif kind == "HardBreak" or (kind == "InlineHtml" and re.match(r"(?i)<br\b", value)):
            markup.start("br")
        elif kind == "InlineHtml" and (bare := re.fullmatch(r"<([\w -]+)>", value)) and bare[1] not in elements:
            markup.text(value, cursor.move(span["start"]))  # a placeholder, such as <file>
    markup.close()


def _variant(value: Any) -> tuple[str, Any]:
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def _write_text(shown: str, source: str, start: int, end: int, markup: Markup) -> None:
    if source[start:end] == shown:
        markup.text(shown, start)
    elif source[start : start + 1] == "&":
        markup.reference(shown, start, end)
    else:
        # A code span, within its backticks and perhaps over several lines.
        for word in re.finditer(r"\s*(\S+)|\s+", shown):
            found = source.find(word[1] or word[0], start, end)
            start = start if found < 0 else found
            markup.text(word[0], max(start - len(word[0]) + len(word[1] or word[0]), 0))
            start += 0 if found < 0 else len(word[1] or word[0])


def _write_html(source: str, start: int, end: int, markup: Markup) -> None:
    from ts_ss_qa.documents.formats.html import feed

    markup.start("div")
    feed(source[start:end], start, markup)
    markup.end("div")


class _Cursor:
    """Turns the parser's offsets, which count UTF-8 bytes, into characters. Short moves are cheap."""

    def __init__(self, text: str) -> None:
        self._data = b"" if text.isascii() else text.encode()
        self._byte = self._character = 0

    def move(self, byte: int) -> int:
        if not self._data:
            return byte
        self._character += len(self._data[self._byte : byte].decode()) - len(self._data[byte : self._byte].decode())
        self._byte = byte
        return self._character
