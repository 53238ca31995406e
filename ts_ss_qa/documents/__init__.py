"""Files to bytes, and bytes to a `Document`: readable text in blocks, with its places."""

from ts_ss_qa.documents.decoding import decode
from ts_ss_qa.documents.formats import parse, parse_text
from ts_ss_qa.documents.model import ABSENT, Document, Kind
from ts_ss_qa.documents.reading import read_file, read_stream
from ts_ss_qa.documents.walking import find_files

__all__ = ["ABSENT", "Document", "Kind", "decode", "find_files", "parse", "parse_text", "read_file", "read_stream"]
