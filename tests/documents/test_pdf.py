import gzip

import pytest

from ts_ss_qa.documents import ABSENT
from ts_ss_qa.errors import TsqaError

FILLER = "The pump in the cellar of the old mill moves the water that"


def pdf(*pages, trailer=""):
    """Each page is a list of lines: (x, y, text), then perhaps a size and "B" for bold."""
    fonts = "/R <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> /B <</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]

    def draw(x, y, text, size=10, font="R"):
        return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET"

    for lines in pages:
        stream = "\n".join(draw(*line) for line in lines)
        contents = f"/Contents {len(objects) + 2} 0 R/Resources<</Font<<{fonts}>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 700 800]{contents}>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    table += f"trailer\n<</Root 1 0 R/Size {len(objects) + 1}{trailer}>>\n"
    return f"{body}{table}startxref\n{len(body)}\n%%EOF".encode()


def test_type_size_and_spacing_give_headings_and_paragraphs(blocks):
    page = [
        (50, 700, "Warranty", 18),
        (50, 670, "Motor", 10, "B"),
        (50, 658, "The motor is covered for five years, and all reim-"),
        (50, 646, "bursements are made within a week"),
        (50, 620, "Seals are not covered."),
    ]
    assert blocks(pdf(page), "a.pdf") == [
        "# Warranty",
        "## Motor",
        "The motor is covered for five years, and all reimbursements are made within a week",
        "Seals are not covered.",
    ]


def test_a_sentence_crosses_pages_past_heads_numbers_and_footnotes(parsed):
    bodies = [
        [(50, 700, "It is red.")],
        [(50, 700, FILLER), (50, 80, "A footnote.", 7)],
        [(50, 700, "comes in. It is old.")],
    ]
    pages = [[(50, 760, "Pump manual"), *body, (300, 40, str(page))] for page, body in enumerate(bodies, 1)]
    document = parsed(pdf(*pages), "a.pdf")
    assert document.texts == ["It is red.", f"{FILLER} comes in. It is old.", "A footnote."]
    assert [document.place(words)["page"] for words in ("It is red", FILLER, "It is old", "A footnote")] == [1, 2, 3, 2]


def test_columns_are_read_one_after_the_other(blocks):
    page = [
        (50, 700, FILLER),
        (50, 688, "rises in spring, and sends it to the"),
        (360, 700, "river."),
        (360, 676, "It is red."),
    ]
    assert blocks(pdf(page), "a.pdf") == [f"{FILLER} rises in spring, and sends it to the river.", "It is red."]


def test_a_fact_in_large_type_stays_answerable(blocks):
    page = [(50, 700, "Tickets cost $40", 20), (50, 660, FILLER + " comes in.")]
    assert blocks(pdf(page), "a.pdf")[0] == "Tickets cost $40"


def test_offsets_count_in_the_extracted_text(parsed):
    document = parsed(pdf([(50, 700, "It is red.")], [(50, 700, "It is old.")]), "a.pdf")
    assert document.place("It is old.") == {"start": 11, "end": 21, "line": ABSENT, "page": 2, "time": ABSENT}


def test_a_pdf_is_known_by_its_content(blocks):
    assert blocks(gzip.compress(pdf([(50, 700, "It is red.")])), "-") == ["It is red."]


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf([], []), "no text on any of its 2 pages"),
        (pdf([], trailer=LOCK), "encrypted"),
        (b"%PDF-1.4 oops", "damaged"),
        (b"", "damaged"),
    ],
    ids=["scanned", "encrypted", "damaged", "empty"],
)
def test_an_unreadable_pdf_gets_its_cause(blocks, data, cause):
    with pytest.raises(TsqaError, match=rf"^a\.pdf: {cause}"):
        blocks(data, "a.pdf")
