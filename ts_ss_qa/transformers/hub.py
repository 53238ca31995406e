"""Download one exact file from the Hugging Face hub."""

import hashlib
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import constants

from ts_ss_qa.errors import TsqaError

# In seconds. Behind a proxy, HF_HUB_ETAG_TIMEOUT may be set to decades, which overflows the HTTP library's clock.
LONGEST_WAIT = 86_400


class HubFile(NamedTuple):
    """Pinned to a commit, because confidence is calibrated on these very weights."""

    repo: str
    commit: str
    name: str
    sha256: str


def fetch(file: HubFile) -> bytes:
    """The file's content: from the hub's local cache if it is intact there, or else from the network."""
    with _discreetly():
        with suppress(OSError):
            if _is_intact(file, content := _download(file, local=True)):
                return content
        try:
            content = _download(file, local=False)
        # The hub lets through the errors of whichever HTTP library its version uses, and they share no narrower base.
        except Exception as error:
            raise _failure(file, _cause(error)) from error
    if not _is_intact(file, content):
        raise _failure(file, f"{file.name} arrived damaged")
    return content


def _download(file: HubFile, *, local: bool) -> bytes:
    # Imported late: it brings an HTTP client, which only the first run needs.
    from huggingface_hub import hf_hub_download

    # Forcing replaces a damaged copy, and skips half a minute of retries where there is no network.
    path = hf_hub_download(
        file.repo, file.name, revision=file.commit, token=False, local_files_only=local, force_download=not local
    )
    return Path(path).read_bytes()


def _is_intact(file: HubFile, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == file.sha256


@contextmanager
def _discreetly() -> Iterator[None]:
    """No telemetry and no chatter from the hub, whose progress bar shows only on a terminal as it is.

    The settings are put back, since a program that imports tsqa may use the hub too.
    """
    from huggingface_hub.utils import logging as hub_logging

    verbosity = hub_logging.get_verbosity()
    telemetry_off, wait = constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_ETAG_TIMEOUT
    hub_logging.set_verbosity(logging.CRITICAL)
    constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_ETAG_TIMEOUT = True, min(wait, LONGEST_WAIT)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        hub_logging.set_verbosity(verbosity)
        constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_ETAG_TIMEOUT = telemetry_off, wait


def _cause(error: BaseException) -> str:
    """A few words from the root of the chain: the hub's own messages run to several lines."""
    if constants.HF_HUB_OFFLINE:
        return "HF_HUB_OFFLINE is set"
    if (response := getattr(error, "response", None)) is not None:
        return f"HTTP status {response.status_code}"
    if error.__cause__:
        return _cause(error.__cause__)
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__


def _failure(file: HubFile, cause: str) -> TsqaError:
    return TsqaError(
        f"cannot download {file.repo} from {constants.ENDPOINT}: {cause}. "
        "--method deep needs it once: try again, or use --method smart, which needs no download."
    )
