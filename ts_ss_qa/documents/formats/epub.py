"""EPUB: the chapters, in reading order."""

import posixpath
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

from ts_ss_qa.documents.archive import ZIP_ERRORS, open_zip
from ts_ss_qa.documents.builder import Builder
from ts_ss_qa.documents.decoding import decode
from ts_ss_qa.documents.formats.html import feed
from ts_ss_qa.documents.markup import Markup
from ts_ss_qa.errors import TsqaError

_ENCRYPTION = "META-INF/encryption.xml"


def write(data: bytes, builder: Builder) -> None:
    book = open_zip(data)
    try:
        chapters = _chapters(book)
        if not _encrypted(book).isdisjoint(chapters):
            raise TsqaError("encrypted with DRM. Use a copy without it.")
        pages = [book.read(chapter) for chapter in chapters]
    except (*ZIP_ERRORS, ElementTree.ParseError) as error:
        raise TsqaError("damaged, or not an EPUB. Fetch it again.") from error
    markup = Markup(builder)
    for page in pages:
        feed(decode(page), 0, markup)
        markup.close()


def _chapters(book: ZipFile) -> list[str]:
    root = ElementTree.fromstring(book.read("META-INF/container.xml")).find(".//{*}rootfile")
    path = "" if root is None else root.get("full-path", "")
    package = ElementTree.fromstring(book.read(path))
    files = {
        item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
        for item in package.iterfind(".//{*}item")
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
    }
    spine = dict.fromkeys(files.get(entry.get("idref")) for entry in package.iterfind(".//{*}itemref"))
    return [file for file in spine if file]


def _encrypted(book: ZipFile) -> set[str]:
    """Fonts are often listed here in books that anyone may read."""
    if _ENCRYPTION not in book.namelist():
        return set()
    references = ElementTree.fromstring(book.read(_ENCRYPTION)).iterfind(".//{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}
