"""Keep ready-to-run model files on disk, so that only the first run needs the network.

They lie in the hub's assets cache. The document cache is bounded and can be cleared, which would break offline use.
"""

import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from huggingface_hub import constants
from xxhash import xxh3_64_digest as checksum

CHECKSUM_BYTES = len(checksum(b""))


def stored(name: str, make: Callable[[], bytes]) -> bytes:
    """What `make` gave on an earlier run. It is called again only if that is missing or damaged."""
    path = Path(constants.HF_ASSETS_CACHE, "tsqa", name)
    content = _read(path)
    if content is None:
        content = make()
        # A read-only or full disk costs the next run a slower start, and need not cost this one its answer.
        with suppress(OSError):
            _write(path, content)
    return content


def _read(path: Path) -> bytes | None:
    # A checksum, since a graph with damaged weights loads without complaint and gives wrong answers.
    try:
        with path.open("rb") as file:
            expected, content = file.read(CHECKSUM_BYTES), file.read()
    except OSError:
        return None
    return content if checksum(content) == expected else None


def _write(path: Path, content: bytes) -> None:
    # Renamed into place, so that a process running beside this one never reads half a file.
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{uuid.uuid4().hex}.part")
    try:
        draft.write_bytes(checksum(content) + content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
