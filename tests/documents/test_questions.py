"""Documents of the kinds that trip sentence tools, asked through the real command."""

import json

import pytest

OTHER = "\n\nThe canteen opens at noon. Visitors sign in at the front desk. Parking is free on weekends.\n"
TICKET = "The café’s season ticket costs £40 – payable in advance."
CAPTIONS = (
    "WEBVTT\n\n00:01.000 --> 00:03.000\nthe budget for next year\n\n"
    "00:03.000 --> 00:05.000\nthe budget for next year\n<c>is two million</c>\n"
)
PAGE = (
    "<html><head><script>var price='price 0';</script></head>"
    "<body><h1>Plans</h1><p>The price is 9&nbsp;euros a <b>month</b>.</p><p>Support is by mail.</p>"
)
CASES = {
    "wrapped.txt": (
        "The warranty covers the motor\nfor five years from the date\nof purchase." + OTHER,
        "How long is the motor covered?",
        "The warranty covers the motor for five years from the date of purchase.",
    ),
    "heading.txt": (
        "Refunds\nMoney is returned within 14 days of the request." + OTHER,
        "How long do refunds take?",
        "Money is returned within 14 days of the request.",
    ),
    "clause.txt": (
        "6. Trademarks. This agreement gives no right to use the maker's trademarks." + OTHER,
        "Can I use the trademarks?",
        "This agreement gives no right to use the maker's trademarks.",
    ),
    "sections.md": (
        "# Install\n\n## Linux\n\nRun `apt install pump`.\n\n## macOS\n\nRun `brew install pump`.\n",
        "How do I install it on macOS?",
        "Run brew install pump.",
    ),
    "bullets.txt": (
        "Features:\n- Battery life of 11 hours\n- Weight of 240 grams\n- Two USB ports" + OTHER,
        "What is the weight?",
        "Weight of 240 grams",
    ),
    "faq.txt": (
        "Q: Can I bring my dog?\nA: Yes, on a short lead.\n\nQ: Is there wifi?\nA: Only in the lobby.\n",
        "Is there wifi?",
        "A: Only in the lobby.",
    ),
    "options.txt": (
        "Options:\n  -r, --reverse    reverse the order\n  -R, --recursive  descend into folders\n"
        "  -q, --quiet      print nothing\n",
        "What does -R do?",
        "-R, --recursive descend into folders",
    ),
    "terminal.txt": (
        "The t\bti\bim\bme\beo\bou\but\bt is \x1b[1m30\x1b[0m seconds." + OTHER,
        "What is the timeout?",
        "The timeout is 30 seconds.",
    ),
    "ligature.txt": (
        "The o\ufb03ce is on the third \ufb02oor." + OTHER,
        "Where is the office?",
        "The office is on the third floor.",
    ),
    "hyphen.txt": (
        "All reim-\nbursements are paid on Fridays." + OTHER,
        "When are reimbursements made?",
        "All reimbursements are paid on Fridays.",
    ),
    "brackets.txt": (
        "Set the level to [bold] or [/x] in the settings file." + OTHER,
        "Where is the level set?",
        "Set the level to [bold] or [/x] in the settings file.",
    ),
    "windows.txt": ((TICKET + OTHER).encode("cp1252"), "How much is the season ticket?", TICKET),
    "wide.txt": (
        ("The lease ends on 31 March." + OTHER).replace("\n", "\r\n").encode("utf-16"),
        "When does the lease end?",
        "The lease ends on 31 March.",
    ),
    "rolling.vtt": (CAPTIONS, "What is the budget?", "the budget for next year is two million"),
    "page.html": (PAGE, "What is the price?", "The price is 9 euros a month."),
    "dots.txt": (
        "See..[" + "111 " * 400 + "]" + "." * 5000 + OTHER,
        "When does the canteen open?",
        "The canteen opens at noon.",
    ),
    "prices.csv": (
        "Model,Weight\nMini,240 g\nMaxi,900 g\n",
        "What is the weight of the Maxi?",
        "Model: Maxi; Weight: 900 g",
    ),
}


def first_answer(done):
    assert done.stderr == ""
    return json.loads(done.stdout)["answers"][0]


@pytest.mark.parametrize("name", CASES)
def test_the_first_answer_is_the_whole_clean_sentence(tsqa, tmp_path, name):
    source, question, expected = CASES[name]
    (tmp_path / name).write_bytes(source.encode() if isinstance(source, str) else source)
    assert first_answer(tsqa("ask", tmp_path / name, question, "--format", "jsonl"))["text"] == expected


def test_a_piped_page_is_read_as_html_with_its_heading_and_place(tsqa):
    answer = first_answer(tsqa("ask", "What is the price?", "--format", "jsonl", stdin=PAGE))
    assert answer["heading"] == "Plans"
    assert PAGE[answer["start"] : answer["end"]] == "The price is 9&nbsp;euros a <b>month</b>."


def test_a_damaged_file_is_one_line_and_the_others_are_still_searched(tsqa, tmp_path):
    (tmp_path / "bad.pdf").write_bytes(b"%PDF-1.4 oops")
    (tmp_path / "good.txt").write_text(OTHER)
    done = tsqa("ask", tmp_path, "When does the canteen open?", "--format", "jsonl")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "bad.pdf: damaged" in done.stderr
    assert "noon" in done.stdout
