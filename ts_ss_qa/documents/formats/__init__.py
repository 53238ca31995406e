"""Which format some bytes are in. Each has a module here, imported when it is first needed."""

import re
from importlib import import_module
from typing import TYPE_CHECKING

import numpy as np

from ts_ss_qa.documents.decoding import decode
from ts_ss_qa.documents.model import LINE, Document
from ts_ss_qa.documents.reading import GZIP_MAGIC, gunzip
from ts_ss_qa.documents.trace import UNCHANGED, Trace, rewrite
from ts_ss_qa.errors import TsqaError

if TYPE_CHECKING:
    from ts_ss_qa.documents.builder import Builder

# These modules have `write(data, builder)`; the others have `write(text, builder)`.
PACKED_FORMATS = ("pdf", "docx", "epub")
# These are made of characters, and so pass for text, but their words are buried in typesetting commands.
_UNREAD_FORMATS = {
    b"%!PS": "PostScript, which is not read. Convert it to PDF, e.g. with ps2pdf.",
    b"{\\rtf": "RTF, which is not read. Save it as DOCX or text.",
}
UNREAD_MAGICS = tuple(_UNREAD_FORMATS)

_SUFFIXES = {
    "plain": "txt text log rst",
    "markdown": "md markdown mdown mkd mdx",
    "html": "html htm xhtml",
    "delimited": "csv tsv",
    "captions": "srt vtt",
    "pdf": "pdf",
    "docx": "docx docm",
    "epub": "epub",
}
_FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_ZIP_MAGIC = b"PK\x03\x04"
_OFFICE_MAGIC = b"\xd0\xcf\x11\xe0"
_SNIFF_CHARACTERS = 8192
_TERMINAL_CODE = r"[^\n]\x08|\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\([A-Z0-9])"


def parse(data: bytes, name: str, *, encoding: str | None = None) -> Document:
    """Read a file's bytes in the format that their signature, the name's suffix or the text itself suggests."""
    builder = _new_builder()
    try:
        if data.startswith(GZIP_MAGIC):
            data = gunzip(data)
        named = format_of_name(name)
        if packed := _packed_format(data, named):
            import_module(f"{__name__}.{packed}").write(data, builder)
            return builder.finish(None)
        # The decoded text is let go before the document's own is put together.
        return builder.finish(_write_text(decode(data, encoding), named, name, builder))
    except TsqaError as error:
        raise TsqaError(f"{'standard input' if name == '-' else name}: {error}") from error


def parse_text(text: str) -> Document:
    builder = _new_builder()
    return builder.finish(_write_text(text, "plain", "", builder))


def format_of_name(name: str) -> str | None:
    return _FORMATS.get(_suffix(name))


def _new_builder() -> "Builder":
    from ts_ss_qa.documents.builder import Builder  # a run from the cache does without its many patterns

    return Builder()


def _suffix(name: str) -> str:
    _, dot, suffix = re.split(r"[/\\]", name.lower().removesuffix(".gz"))[-1].rpartition(".")
    return suffix if dot else ""


def _packed_format(data: bytes, named: str | None) -> str | None:
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(_OFFICE_MAGIC):
        raise TsqaError("an encrypted or old-style Office file. Save it as DOCX without a password.")
    for magic, refusal in _UNREAD_FORMATS.items():
        if data.startswith(magic):
            raise TsqaError(refusal)
    if named in PACKED_FORMATS:
        return named
    if not data.startswith(_ZIP_MAGIC):
        return None
    from ts_ss_qa.documents.archive import open_zip

    members = open_zip(data).namelist()
    if "word/document.xml" in members:
        return "docx"
    if "META-INF/container.xml" in members:
        return "epub"
    raise TsqaError("a zip archive that is neither DOCX nor EPUB. Unpack it, or export it as text, CSV or PDF.")


def _text_format(head: str, name: str) -> str:
    if re.match(r"\s*(?:WEBVTT|\d+\s*\n[\d:,.]+ *--> )", head):
        return "captions"
    if re.match(r"(?is)\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype html|html|head|body)\b", head):
        return "html"
    # Under another suffix, a tag is likely XML and a line that starts with # a comment.
    if not _suffix(name):
        if re.search(r"(?m)\A# .+\n\r?\n|^\r?\n##+ \w.*\n\r?\n|^```\w*\r?$", head):
            return "markdown"
        if re.match(r"\s*<\w", head) and re.search(r"</(?:p|div|h\d|li|td)>", head):
            return "html"
    return "plain"


def _write_text(text: str, named: str | None, name: str, builder: "Builder") -> Trace:
    if "\r" in text:
        text = re.sub(r"\r(?!\r?\n)", "\n", text)
    line_starts = np.fromiter((0, *(newline.end() for newline in re.finditer("\n", text))), np.int64)
    builder.place(LINE, line_starts, np.arange(1, len(line_starts) + 1))
    source = UNCHANGED
    if "\b" in text or "\x1b" in text:
        text, source = rewrite(text, ((*code.span(), "") for code in re.finditer(_TERMINAL_CODE, text)))
    module = named or _text_format(text[:_SNIFF_CHARACTERS], name)
    import_module(f"{__name__}.{module}").write(text, builder)
    return source
