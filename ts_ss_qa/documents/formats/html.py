"""HTML, without what a browser hides and without navigation."""

import re
from collections import Counter

from turbohtml import Token, TokenType, tokenize

from ts_ss_qa.documents.builder import Builder
from ts_ss_qa.documents.markup import Markup

_UNSEEN = {"script", "style", "template", "title", "svg", "nav", "noscript", "iframe", "select", "textarea"}
# Elements that must have an end tag, so that leaving one out can't swallow the rest of the page.
_CONTAINERS = {*_UNSEEN, "div", "span", "a", "ul", "ol", "dl", "table", "section", "aside", "header", "sup"}
_NAVIGATION = {
    *("nav", "navbar", "navigation", "navheader", "navfooter", "navbox", "breadcrumb", "breadcrumbs"),
    *("toc", "doc-toc", "toctree-wrapper", "headerlink", "mw-editsection", "doc-noteref", "footnote-reference"),
}
_SELF_CLOSED_RAW = re.compile(r"<(?:script|style|title|textarea|iframe)\b[^<>]*/>")


def write(text: str, builder: Builder) -> None:
    markup = Markup(builder)
    feed(text, 0, markup)
    markup.close()


def feed(html: str, base: int, markup: Markup) -> None:
    """Pass on the elements and text of a page or fragment that starts at the offset `base`."""
    # Lengths stay as they are. The tokenizer would drop a CR, and read on past XHTML's <script/> for its end.
    html = _SELF_CLOSED_RAW.sub(lambda tag: re.sub(".", " ", tag[0]), html.replace("\r", " "))
    line_starts = [0, 0, *(newline.end() for newline in re.finditer("\n", html))]
    containers = _Containers()
    for token in tokenize(html, resolve_references=False):
        kind = token.type
        if kind is TokenType.START_TAG:
            tag = token.tag or ""
            if tag in _CONTAINERS and not token.self_closing:
                containers.open(tag, token)
            if containers.hidden:
                continue
            if tag in ("td", "th"):
                markup.start(tag, columns=_span(token, "colspan"), rows=_span(token, "rowspan"))
            else:
                markup.start(tag)
        elif kind is TokenType.END_TAG:
            tag = token.tag or ""
            if not (containers.close(tag) if tag in _CONTAINERS else containers.hidden):
                markup.end(tag)
        elif kind in (TokenType.TEXT, TokenType.CHARACTER_REFERENCE) and not containers.hidden:
            text, start = token.data or "", base + line_starts[token.line] + token.col
            if kind is TokenType.CHARACTER_REFERENCE:
                markup.reference(text, start, start + len(token.source or ""))
            else:
                markup.text(text, start)


class _Containers:
    """The open elements that can hide what is in them."""

    def __init__(self) -> None:
        self.hidden = 0  # the depth of the outermost that does, or 0
        self._stack: list[str] = []
        self._counts: Counter[str] = Counter()

    def open(self, tag: str, token: Token) -> None:
        footnote_mark = tag == "a" and self._stack[-1:] == ["sup"]
        self._stack.append(tag)
        self._counts[tag] += 1
        if not self.hidden and (tag in _UNSEEN or footnote_mark or _is_navigation(token)):
            self.hidden = len(self._stack)

    def close(self, tag: str) -> bool:
        """Close an element with all that is open in it, and say whether it was hidden."""
        while self._counts[tag]:
            closed = self._stack.pop()
            self._counts[closed] -= 1
            if closed == tag:
                was_hidden = 0 < self.hidden <= len(self._stack) + 1
                if self.hidden > len(self._stack):
                    self.hidden = 0
                return was_hidden
        return self.hidden > 0


def _is_navigation(token: Token) -> bool:
    # Not `hidden` or `display: none`: tabs and folded answers use those for text that a click shows.
    return any(
        name in ("class", "id", "role", "epub:type") and not _NAVIGATION.isdisjoint((value or "").lower().split())
        for name, value in token.attrs or ()
    )


def _span(token: Token, name: str) -> int:
    digits = re.match(r"\s*([0-9]{1,4})", token.attr(name) or "")
    return int(digits[1]) if digits else 1
