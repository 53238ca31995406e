"""Score `tsqa overlap` on the cases beside this file, and on any long texts for false alarms and time.

python benchmarks/overlap/score.py [SQUAD_SET]

With a set in SQuAD's format, every fourth paragraph of each article is checked against its other paragraphs, which
share its topic and are not copies. Then 100 essays, half of them with a borrowed paragraph, are timed against 10 MB
of the articles.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from ts_ss_qa.documents import parse_text
from ts_ss_qa.evaluation.squad import read_articles
from ts_ss_qa.index.sources import Source
from ts_ss_qa.overlap import find_overlaps

ESSAYS, ESSAY_PARAGRAPHS, SOURCE_BYTES = 100, 8, 10_000_000


def source(name, text):
    return Source.from_document(name, parse_text(text))


def cases():
    topics = tomllib.loads(Path(__file__).with_name("cases.toml").read_text(encoding="utf-8"))
    sources = [source(name, topic["source"]) for name, topic in topics.items()]
    for kind in ("light", "heavy", "independent"):
        essays = [source(None, text) for topic in topics.values() for text in topic[kind]]
        found = find_overlaps(essays, sources)
        shares = " ".join(f"{finding.share:.2f}" for finding in found)
        print(f"{kind}: {sum(finding.flagged for finding in found)} of {len(found)} flagged; shares {shares}")


def false_alarms(articles):
    found = []
    for paragraphs in articles:
        rest = (paragraph for at, paragraph in enumerate(paragraphs) if at % 4)
        found += find_overlaps([source(None, "\n\n".join(paragraphs[::4]))], [source(None, "\n\n".join(rest))])
    share = sum(finding.share for finding in found) / len(found)
    print(f"same article: {sum(finding.flagged for finding in found)} of {len(found)} flagged; mean share {share:.3f}")


def run(*args):
    """The records, and the processor's seconds."""
    before = os.times()
    command = [sys.executable, "-m", "ts_ss_qa", *args, "--no-cache", "--format", "jsonl"]
    lines = subprocess.run(command, capture_output=True, check=False).stdout.splitlines()
    return list(map(json.loads, lines)), sum(os.times()[2:4]) - sum(before[2:4])


def speed(articles):
    with tempfile.TemporaryDirectory() as folder:
        essays, sources, size = Path(folder, "essays"), Path(folder, "sources"), 0
        essays.mkdir()
        sources.mkdir()
        for number, paragraphs in enumerate(articles):
            if number < ESSAYS:
                own, paragraphs = paragraphs[:ESSAY_PARAGRAPHS], paragraphs[ESSAY_PARAGRAPHS - number % 2 :]
                (essays / f"{number}.txt").write_text("\n\n".join(own), encoding="utf-8")
            if size < SOURCE_BYTES:
                size += (sources / f"{number}.txt").write_bytes("\n\n".join(paragraphs).encode())
        _, asking = run("ask", sources, "When did the war begin?")
        records, checking = run("overlap", essays, "--against", sources)
    print(f"{len(records)} essays against {size / 1e6:.1f} MB: {checking:.1f} s, {checking / asking:.1f} times one ask")


if __name__ == "__main__":
    cases()
    if sys.argv[1:]:
        texts = [article.text.split("\n\n") for article in read_articles(sys.argv[1])]
        false_alarms(texts[:ESSAYS])
        speed(texts)
