"""Bytes to text."""

from ts_ss_qa.errors import TsqaError


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text without its byte order mark. A byte that the encoding lacks becomes U+FFFD."""
    encoding = encoding or _detect(data)
    try:
        return data.decode(encoding, "replace").removeprefix("\ufeff")
    except (LookupError, ValueError) as error:
        raise TsqaError(f"unknown encoding {encoding!r}. Try a name such as utf-8, cp1252 or shift_jis.") from error


def _detect(data: bytes) -> str:
    import chardet

    # Every byte counts, as the one accent may come last. Obsolete encodings only lead the guess astray.
    guess = chardet.detect(
        data, max_bytes=len(data) + 1, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True
    )
    if guess["encoding"] is None:
        raise TsqaError("binary data, not text. Unpack it, or export it as text.")
    return guess["encoding"]
