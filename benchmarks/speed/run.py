"""Time every command, format and interface as whole processes, beside peers that do the same job."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

SIZES = {"small": 20_000, "large": 14_000_000, "huge": 140_000_000}  # characters
FORMAT_SHARE = 10  # of a large text, which makes a PDF of about 500 pages
CHARACTERS_A_ROW = 1400  # so that the large size has sheets of 10,000 questions
BATCH, ESSAYS, ESSAY_LENGTH = 500, 100, 2000
TSQA = [sys.executable, "-m", "ts_ss_qa"]
PEER = [sys.executable, str(Path(__file__).with_name("peers.py"))]
PYTHON = "import sys, ts_ss_qa; print(ts_ss_qa.Index.from_paths(sys.argv[1], cache=False).ask(sys.argv[2]))"


class Job(NamedTuple):
    command: list[str | Path]
    stdin: str | Path = os.devnull


def lay_out(folder: Path, size: int, source: Path | None) -> dict[str, Job]:
    import inputs

    text = source.read_text(encoding="utf-8")[:size] if source else inputs.generate(size)
    questions = inputs.questions_on(text, max(BATCH, size // CHARACTERS_A_ROW))
    document, one, batch = folder / "document.txt", folder / "one.txt", folder / "batch.txt"
    document.write_text(text)
    one.write_text(questions[0])
    batch.write_text("\n".join(questions[:BATCH]))

    def ask(*arguments: str | Path) -> list[str | Path]:
        return [*TSQA, "ask", *arguments, "--no-cache"]

    jobs = {
        "import numpy, typer, rich": Job([sys.executable, "-c", "import numpy, typer, rich.console, rich.table"]),
        "ask: file": Job(ask(document, questions[0])),
        "ask: file, cached": Job([*TSQA, "ask", document, questions[0]]),
        "ask: stdin": Job(ask(questions[0]), document),
        "ask: Python": Job([sys.executable, "-c", PYTHON, document, questions[0]]),
        "ask: --method tsss": Job(ask(document, questions[0], "--method", "tsss")),
        **{f"ask: peer {peer}": Job([*PEER, peer, document, one]) for peer in ("bm25s", "model2vec")},
        f"batch of {BATCH}": Job(ask(document, "--questions", batch, "--format", "jsonl")),
        **{f"batch: peer {peer}": Job([*PEER, peer, document, batch]) for peer in ("bm25s", "model2vec")},
    }
    paragraphs = text[: max(size // FORMAT_SHARE, SIZES["small"])].split("\n\n")
    for suffix, write in inputs.FORMATS.items():
        write(folder / f"part.{suffix}", paragraphs)
        jobs[f"format: {suffix}"] = Job(ask(folder / f"part.{suffix}", questions[0]))
    jobs["format: folder, cached"] = Job([*TSQA, "ask", folder / "part.folder", questions[0]])
    jobs["format: pdf, bare extraction"] = Job([*PEER, "pdfium", folder / "part.pdf", one])

    sheet = inputs.write_rows(folder / "faq.csv", [("question", "answer"), *((q, q[8:]) for q in questions)])
    pairs = inputs.write_rows(
        folder / "pairs.csv", [("question1", "question2"), *zip(questions, sorted(questions), strict=True)]
    )
    (essays := folder / "essays").mkdir()
    for number in range(ESSAYS):
        at = number * len(text) // ESSAYS
        own = inputs.questions_on(text, ESSAY_LENGTH // 100, seed=number + 1)
        (essays / f"{number}.txt").write_text(
            text[at : at + ESSAY_LENGTH // 2] + "\n\n" + ". ".join(own).replace("?", "")
        )
    quiet = ("--format", "jsonl")
    return jobs | {
        "compare: one pair": Job([*TSQA, "compare", *questions[:2]]),
        "compare: --pairs": Job([*TSQA, "compare", "--pairs", pairs, *quiet]),
        "faq: one question": Job([*TSQA, "faq", sheet, questions[0]]),
        "faq: batch": Job([*TSQA, "faq", sheet, "--questions", batch, *quiet]),
        "dupes": Job([*TSQA, "dupes", sheet, *quiet]),
        f"overlap: {ESSAYS} essays": Job([*TSQA, "overlap", essays, "--against", document, "--no-cache", *quiet]),
    }


def run(name: str, job: Job) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest of its processes."""
    with Path(job.stdin).open("rb") as stdin:
        began = time.perf_counter()
        child = subprocess.Popen(job.command, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        complaint = child.stderr.read() if child.stderr else b""
        _, status, usage = os.wait4(child.pid, 0)
    # A traceback exits with 1, as "no answer" does.
    if os.waitstatus_to_exitcode(status) not in (0, 1) or b"Traceback" in complaint:
        sys.exit(f"{job.command} failed: {complaint.decode()}")
    seconds, megabytes = time.perf_counter() - began, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{name}: {seconds:.2f} s, {megabytes:.0f} MB", file=sys.stderr)  # the table is many minutes away
    return seconds, megabytes


def measure(size: int, source: Path | None, rounds: int, only: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TSQA_CACHE_DIR"] = f"{folder}/cache"
        with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts at its parent's, so this one stays small
            jobs = pool.submit(lay_out, Path(folder), size, source).result()
        jobs = {name: job for name, job in jobs.items() if only in name}
        for name, job in jobs.items():
            if "cached" in name:
                run(name, job)
        # In turns, so that a slow minute falls on all alike.
        runs = [{name: run(name, job) for name, job in jobs.items()} for _ in range(rounds)]
    return {name: f"{median(each[name][0] for each in runs):.2f} s, {runs[-1][name][1]:.0f} MB" for name in jobs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", nargs="+", choices=SIZES, default=list(SIZES), help="huge is ten times large")
    parser.add_argument("--text", type=Path, help="UTF-8 prose of your own, which is cut to each size")
    parser.add_argument("--rounds", type=int, default=3, help="the median of this many is shown")
    parser.add_argument("--only", default="", help="only the jobs whose name holds this")
    options = parser.parse_args()
    columns = {size: measure(SIZES[size], options.text, options.rounds, options.only) for size in options.size}
    print("| Job |", " | ".join(columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for name in columns[options.size[0]]:
        print(f"| {name} |", " | ".join(column[name] for column in columns.values()), "|")


if __name__ == "__main__":
    main()
