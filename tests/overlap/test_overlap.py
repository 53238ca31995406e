"""`tsqa overlap`."""

import json
import random
import shutil
from pathlib import Path

import pytest

from ts_ss_qa.documents import parse_text
from ts_ss_qa.index.sources import Source
from ts_ss_qa.overlap import find_overlaps

SAMPLES = Path(__file__).parents[2] / "sample_docs"


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAMPLES / "essays", "essays")
    shutil.copy(SAMPLES / "manual.md", ".")


@pytest.fixture
def overlap(tsqa):
    def run(*args, stdin=None):
        done = tsqa("overlap", *args, "--format", "json", stdin=stdin)
        return json.loads(done.stdout), done.returncode

    return run


def test_copying_and_rewording_are_found_and_a_shared_topic_is_not(overlap):
    (copied, original), status = overlap("essays", "--against", "manual.md")
    assert (status, copied["flagged"]) == (0, True)
    assert original == {"document": "essays/original.txt", "flagged": False, "share": 0, "sources": []}
    [source] = copied["sources"]
    assert [passage["kind"] for passage in source["passages"]] == ["copied", "reworded"]
    first = source["passages"][0]
    assert Path("essays/copied.txt").read_text()[first["start"] : first["end"]] == first["text"]
    assert Path("manual.md").read_text()[first["source_start"] : first["source_end"]] == first["text"]


def test_below_the_least_share_passages_are_listed_but_not_flagged(overlap):
    essay = Path("essays/copied.txt").read_text()
    [record], status = overlap("-", "--against", "manual.md", "--min-share", "0.9", stdin=essay)
    assert (status, record["flagged"], len(record["sources"])) == (1, False, 1)


def test_in_a_folder_twins_match_each_other_and_no_file_matches_itself(overlap, tmp_path):
    shutil.copy("essays/original.txt", "essays/twin.txt")
    records, _ = overlap("essays", "--against", tmp_path / "essays")
    found = {each["document"]: [(one["source"], one["share"]) for one in each["sources"]] for each in records}
    assert found == {
        "essays/original.txt": [("essays/twin.txt", 1)],
        "essays/twin.txt": [("essays/original.txt", 1)],
        "essays/copied.txt": [],
    }


def test_passages_stand_side_by_side_and_text_stays_text(tsqa):
    text = "Fresh <script>alert(1)</script> flour \x1b[31m keeps for two weeks in a closed jar at room temperature.\n"
    for name in ("<b>.txt", "source.txt"):
        Path(name).write_text(text)
    table = tsqa("overlap", "<b>.txt", "--against", "source.txt", "--report", "report.html").stdout
    assert any(line.count("Fresh") == 2 for line in table.splitlines())
    page = Path("report.html").read_text()
    assert "<mark>" in page and "&lt;b&gt;.txt" in page and "&lt;script" in page
    assert "<script" not in page and "\x1b" not in page + table


def test_an_unreadable_file_is_reported_and_the_rest_is_done(overlap):
    records, status = overlap("essays", "missing.txt", "--against", "manual.md")
    assert (status, len(records)) == (2, 2)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["manual.md", "--against", "missing"], "no such file"),
        (["manual.md", "--against", "./manual.md"], "nothing but itself"),
        (["-", "--against", "-"], "only once"),
        (["essays", "--against", "manual.md", "--report", "essays/copied.txt"], ".html"),
        (["essays", "--against", "page.html", "--report", "page.html"], "among the files"),
    ],
)
def test_bad_input_is_one_line(tsqa, args, cause):
    Path("page.html").write_text("<p>A source.</p>")
    done = tsqa("overlap", *args)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr


def test_the_share_is_that_of_the_copied_words():
    chance = random.Random(0)

    def sentences(count):
        words = ("".join(chance.choices("bcdfgklmnprtvz", k=7)) for _ in range(12 * count))
        return [" ".join(next(words) for _ in range(12)).capitalize() + "." for _ in range(count)]

    def source(some):
        return Source.from_document(None, parse_text(" ".join(some)))

    original = sentences(40)
    essays = [chance.sample(chance.sample(original, count) + sentences(10 - count), 10) for count in range(11)]
    found = find_overlaps([*map(source, essays)], [source(original)])
    assert [finding.share for finding in found] == pytest.approx([count / 10 for count in range(10, -1, -1)])
