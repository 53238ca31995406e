"""The `tsqa` command: arguments in; tables, records and an exit status out."""

import atexit
import gc
import os
import sys
from typing import NoReturn

from ts_ss_qa.cli import interrupts

# Imports make some 100,000 objects and no garbage. The default of 700 would scan them again and again.
ALLOCATIONS_PER_COLLECTION = 200_000


def main() -> NoReturn:
    interrupts.end_at_once()
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    status: int | None = None

    @atexit.register  # first in, so it runs after every other handler, and after threads and workers have ended
    def skip_teardown() -> None:
        # Unloading the modules takes a twentieth of a small run. `run` has flushed the output.
        if status is not None:
            os._exit(status)

    from ts_ss_qa.cli.app import run

    status = run()
    sys.exit(status)


def use_one_blas_thread() -> None:
    """Call before numpy is imported, in a command whose matrices are too small to repay starting a thread pool."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
