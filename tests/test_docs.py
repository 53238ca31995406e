import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = re.findall(r"(?m)(?:^|`)(tsqa \w+ [^`#\n]+)", (ROOT / "README.md").read_text())
# What each example of the README must print, in their order.
EXPECTED = [
    "five years",
    "25 pounds",
    "launch.md",
    "Dogs are allowed",
    '"answered": true',
    "covered for five years.",
    "password",
    "Duplicate",
    "1 of 2 documents flagged",
]


@pytest.mark.parametrize(("example", "expected"), list(zip(EXAMPLES, EXPECTED, strict=True)))
def test_each_example_of_the_readme_finds_what_it_promises(example, expected):
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    done = subprocess.run(
        example, shell=True, cwd=ROOT, env=os.environ | {"PATH": path, "COLUMNS": "200"}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert expected in done.stdout


def test_the_python_page_runs_as_written(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile("docs/python.md", module_relative=False)
    assert attempted > failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
