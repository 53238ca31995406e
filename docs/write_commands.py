"""Write the page of commands from the real `--help`, to the file named. `make docs` runs this."""

import os
import subprocess
import sys
from pathlib import Path

from ts_ss_qa.cli.app import COMMANDS

INTRODUCTION = """\
# Commands

`make docs` writes this page from `--help`. [Output](output.md) describes the results, and
[Scripting](scripting.md) has recipes.
"""


def section(*command: str) -> str:
    call = [sys.executable, "-m", "ts_ss_qa", *command, "--help"]
    shown = subprocess.check_output(call, env=os.environ | {"COLUMNS": "80"}, text=True)
    return f"## {' '.join(('tsqa', *command))}\n\n```text\n{shown}```\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text("\n".join([INTRODUCTION, section(), *map(section, COMMANDS)]), encoding="utf-8")
