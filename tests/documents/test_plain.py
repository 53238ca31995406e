import pytest

from ts_ss_qa.documents import parse_text

PROSE = "The pump runs all night."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "The motor is covered\nfor five years from the date\nof sale.",
            "The motor is covered for five years from the date of sale.",
        ),
        ("It was built by\nIlse Brandt in 1871.", "It was built by Ilse Brandt in 1871."),
        ("Open the menu called\nthe Hub\nto see it.", "Open the menu called the Hub to see it."),
        ("All reim-\nbursements are paid.", "All reimbursements are paid."),
        ("All reim\xad\nbursements are paid.", "All reimbursements are paid."),
        ("A by-law is a by-\nlaw.", "A by-law is a by-law."),
        ("It is a non-\nEnglish word.", "It is a non-English word."),
        (
            "图书馆每天九点开门，食堂\n在二楼，停车场在周末的时\n候免费。",
            "图书馆每天九点开门，食堂在二楼，停车场在周末的时候免费。",
        ),
        ("The t\bti\bim\bme\be is \x1b[1m30\x1b[0m _\bs.", "The time is 30 s."),
        ("The o\ufb03ce  is\tin\xa0Bo\u200bnn\xad.", "The office is in Bonn."),
        ("One line\r\nand the next.\r\n", "One line and the next."),
        ("One line\rand the next.\r", "One line and the next."),
        (
            "The terms that govern the use of the pump are given in section\n7. They apply from the first day.",
            "The terms that govern the use of the pump are given in section 7. They apply from the first day.",
        ),
    ],
)
def test_a_paragraph_reads_as_one_clean_line(blocks, source, expected):
    assert blocks(source) == [expected]


@pytest.mark.parametrize(
    ("source", "heading"),
    [
        ("Refunds\n{}", "Refunds"),
        ("Getting your money back\n\n{}", "Getting your money back"),
        ("Rates for 2024\n==============\n\n{}", "Rates for 2024"),
        ("3.1 Night use\n\n{}", "3.1 Night use"),
        ("1. Source Code.\n\n{}", "1. Source Code."),
        ("6. Limits of Liability. {}", "6. Limits of Liability."),
        ("When does it run?\n{}", "When does it run?"),
        ("EXIT STATUS\n       {}", "EXIT STATUS"),
        ("退款\n{}", "退款"),
    ],
)
def test_a_title_above_prose_is_a_heading(parsed, source, heading):
    document = parsed(source.format(PROSE))
    assert document.blocks[0] == f"# {heading}"
    assert document.texts[1:] == [PROSE]


@pytest.mark.parametrize(
    "source",
    [
        "Refunds",
        "Is there wifi?",
        "Milk\nEggs\nFlour\n",
        "Milk\nEggs\nFlour\n\n{}",
        "The door code is blue\n\n{}",
        "Updated May 22, 2015\n\n{}",
        "Owner: Ilse Brandt\n\n{}",
        "The pump was built by:\n\nIlse Brandt\n\n{}",
        "6. Shut the lid. {}",
        "1. Buy milk\n2. Buy eggs\n\n{}",
        "Who built it?\nWho sold it?\n",
        "Title\n=====\n",
        "Note\n\n{}",
    ],
)
def test_a_line_that_may_be_an_answer_is_no_heading(blocks, source):
    found = blocks(source.format(PROSE))
    assert found
    assert not [block for block in found if block.startswith("#")]


def test_headings_nest(blocks):
    source = f"Pump\n====\n\nUse\n---\n\n{PROSE}\n\nCare\n----\n\nOil it."
    assert blocks(source) == ["# Pump", "## Use", PROSE, "## Care", "Oil it."]


@pytest.mark.parametrize("name", ["doc.txt", "doc.md"])
@pytest.mark.parametrize("gap", ["\n    ", "\n", "\n\n"])
def test_all_between_a_q_and_its_a_is_one_heading(blocks, name, gap):
    text = f"Q:  My key does not fit.{gap}What can I do?\n\nA:  Ring the bell.\n\nQ:  Dogs?\n\nA:  No.\n"
    assert blocks(text, name) == [
        "# Q: My key does not fit. What can I do?",
        "A: Ring the bell.",
        "# Q: Dogs?",
        "A: No.",
    ]


def test_a_list_of_letters_is_no_faq(blocks):
    assert blocks("<dl><dt>Q<dd>Quit.<dt>E<dd>Edit.<dt>A<dd>Add.</dl>", "keys.html") == [
        "- Q: Quit.",
        "- E: Edit.",
        "- A: Add.",
    ]


def test_an_answer_runs_on_under_its_marker(blocks):
    first, second = "A: You can leave the key with any of the neighbours, e.g.", "with the baker on the corner."
    assert blocks(f"Q: Keys?\n\n{first}\n   {second}\n") == ["# Q: Keys?", f"{first} {second}"]


def test_an_faq_question_heads_its_answer(blocks):
    assert blocks("Q: Dogs?\nA: On a lead.\nQ: Wifi?\nA: No.") == [
        "# Q: Dogs?",
        "A: On a lead.",
        "# Q: Wifi?",
        "A: No.",
    ]


def test_items_stand_alone_and_may_wrap(blocks):
    source = "Features:\n- Lasts 11 hours\n  on one charge\n* Two ports\n• Light\n"
    assert blocks(source) == ["# Features:", "- Lasts 11 hours on one charge", "- Two ports", "- Light"]


def test_an_option_stays_with_its_description(blocks):
    source = (
        "Options:\n  -r, --reverse  reverse the order,\n                 as sort does\n"
        "      --long\n          print more\n  -R  descend\n"
    )
    assert blocks(source)[1:] == [
        "- -r, --reverse reverse the order, as sort does",
        "- --long print more",
        "- -R descend",
    ]


def test_a_man_page_has_sections_and_no_head_or_foot(blocks):
    source = (
        "PUMP(1)      User Commands      PUMP(1)\n\nNAME\n       pump - move water\n\n"
        "OPTIONS\n       -q, --quiet\n              make  no  noise\n\nPump 1.0      May 2020      PUMP(1)\n"
    )
    assert blocks(source, "-") == ["# NAME", "pump - move water", "# OPTIONS", "- -q, --quiet make no noise"]


@pytest.mark.parametrize(
    "lines",
    [
        [
            "2026-01-05 10:00:01 INFO started the pump.",
            "2026-01-05 10:00:02 WARN pressure is",
            "2026-01-05 10:00:03 INFO done",
        ],
        ["host = example.org", "port = 8080", "motto = Keep pumping."],
        ["Name: Ilse Brandt", "Born: 1871", "Town: Kassel"],
        ["milk", "eggs", "flour"],
    ],
)
def test_records_are_a_block_a_line(parsed, lines):
    assert parsed("\n".join(lines)).texts == lines


@pytest.mark.parametrize(
    "table",
    [
        "| Model | Flow | Price |\n|---|---|---|\n| Mini | 3 l | 40 |\n| Maxi | 9 l | 90 |",
        "Model   Flow   Price\nMini    3 l       40\nMaxi    9 l       90",
        "Model\tFlow\tPrice\nMini\t3 l\t40\nMaxi\t9 l\t90",
        "+--+--+--+\n|Model|Flow|Price|\n+--+--+--+\n|Mini|3|40|\n| |l| |\n+--+--+--+\n|Maxi|9 l|90|\n+--+--+--+",
    ],
)
def test_a_drawn_table_gives_rows_with_column_names(blocks, table):
    assert blocks(table) == ["| Model: Mini; Flow: 3 l; Price: 40", "| Model: Maxi; Flow: 9 l; Price: 90"]


def test_a_command_joins_its_lead_in(blocks):
    assert blocks("Run this:\n\n    pump --start\n") == ["Run this: pump --start"]


def test_a_contents_page_is_dropped_but_a_price_list_is_not(parsed):
    assert parsed(f"Contents\n\nUse ..... 1\nCare ..... 4\n\n{PROSE}").texts == [PROSE]
    assert len(parsed(f"Tea ..... 3\nCake ..... 5\nSoup ..... 4\n\n{PROSE}").texts) == 4


def test_running_heads_and_page_numbers_are_dropped(parsed):
    bodies = ["It is red.", "The pump that stands in the cellar of the mill runs", "all night.", "It is old."]
    source = "\f".join(f"Pump manual\n\n{body}\n\n{page}\n" for page, body in enumerate(bodies, 1))
    assert parsed(source).texts == [bodies[0], f"{bodies[1]} {bodies[2]}", bodies[3]]


def test_places_count_characters_in_the_file(parsed):
    source = "Café\r\n\r\n  It  is \x1b[1mshut\x1b[0m.\r\n  All reim-\r\n  bursements go to sta\ufb00"
    document = parsed(b"\xef\xbb\xbf" + source.encode())
    assert document.source_of("It is shut.", source) == "It  is \x1b[1mshut\x1b[0m."
    assert document.source_of("reimbursements go to staff", source) == "reim-\r\n  bursements go to sta\ufb00"
    assert [document.place(words)["line"] for words in ("Café", "shut", "All", "go")] == [1, 3, 4, 5]


def test_places_hold_through_a_long_text(parsed):
    source = "".join(f"Sentence  number {n} is\nhere.\n\n" for n in range(20_000))
    document = parsed(source)
    assert document.source_of("number 19999 is here.", source) == "number 19999 is\nhere."
    assert document.place("number 19999")["line"] == 3 * 19_999 + 1


@pytest.mark.parametrize("text", ["", " \n\n\t", "\u200b\xad"])
def test_a_blank_text_has_no_blocks(text):
    document = parse_text(text)
    assert (document.text, document.starts.tolist(), document.anchors.shape) == ("", [0], (0, 5))


def test_an_ellipsis_of_four_dots_does_not_end_a_paragraph(blocks):
    lines = ["They waited.... Then the keeper of the lighthouse came down the", "stairs and opened the door."]
    assert blocks("\n".join(lines)) == [" ".join(lines)]
