"""How a run went: its exit status, and the errors that did not stop it."""

import sys
from dataclasses import dataclass
from enum import IntEnum

from ts_ss_qa.cli.terminal import safe
from ts_ss_qa.errors import TsqaError


class Status(IntEnum):
    """As in grep."""

    FOUND = 0
    NOT_FOUND = 1
    ERROR = 2
    PIPE_CLOSED = 141  # what a shell reports for SIGPIPE


def complain(message: str) -> None:
    print(f"tsqa: {safe(message)}", file=sys.stderr, flush=True)


@dataclass
class Outcome:
    """Set `found`, pass each bad file or row to `report`, and return `status`."""

    found: bool = False
    failed: bool = False

    def report(self, error: TsqaError) -> None:
        self.failed = True
        complain(str(error))

    @property
    def status(self) -> Status:
        if self.failed:
            return Status.ERROR
        return Status.FOUND if self.found else Status.NOT_FOUND
