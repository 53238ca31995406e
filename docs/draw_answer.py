"""Draw the README's picture from a real run: python docs/draw_answer.py docs/answer.svg"""

import io
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

WIDTH = 104
RUNS = (
    'tsqa ask sample_docs/manual.md "How long is the motor covered?" -k 2',
    'tsqa ask sample_docs/agreement.txt "Is there a car park?" -k 1',
)


def main() -> None:
    console = Console(record=True, width=WIDTH, file=io.StringIO())
    environment = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": str(WIDTH)}
    for run in RUNS:
        command = [sys.executable, "-m", "ts_ss_qa", *shlex.split(run)[1:]]
        printed = subprocess.run(command, env=environment, capture_output=True, text=True).stdout
        console.print(Text("\n" * (run != RUNS[0]) + f"$ {run}", "bold"))
        console.print(Text.from_ansi(printed.rstrip()))
    # Without the web fonts, so that the picture fetches nothing.
    picture = re.sub(r"(?s)@font-face \{.*?\}", "", console.export_svg(title="", unique_id="answer"))
    Path(sys.argv[1]).write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
