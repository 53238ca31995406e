"""The zip archives that DOCX and EPUB files are."""

import io
import zlib
from zipfile import BadZipFile, ZipFile

from ts_ss_qa.documents import reading
from ts_ss_qa.errors import TsqaError

# What zipfile raises for an archive or member that is damaged, missing, encrypted or packed in an unknown way.
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, LookupError, RuntimeError, ValueError)


def open_zip(data: bytes) -> ZipFile:
    try:
        archive = ZipFile(io.BytesIO(data))
    except ZIP_ERRORS as error:
        raise TsqaError("damaged, or not the format that its name says. Save or fetch it again.") from error
    # zipfile yields no more of a member than its declared size, so the sizes can be trusted.
    if sum(member.file_size for member in archive.infolist()) > reading.MAX_BYTES:
        raise TsqaError(f"unpacked, it is {reading.too_large()}")
    return archive
