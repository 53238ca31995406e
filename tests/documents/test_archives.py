"""DOCX and EPUB."""

import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from ts_ss_qa.documents import reading
from ts_ss_qa.errors import TsqaError


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


BOOK = {
    "META-INF/container.xml": '<container xmlns="urn:c"><rootfile full-path="book/all.opf"/></container>',
    "book/all.opf": '<package xmlns="urn:p"><item id="b" href="a.xhtml"/><item id="a" href="the%20start.xhtml"/>'
    '<item id="n" href="nav.xhtml" properties="nav"/>'
    '<itemref idref="n"/><itemref idref="a"/><itemref idref="b"/></package>',
    "book/nav.xhtml": "<p>Go to the start</p>",
    "book/the start.xhtml": "<head><title/></head><h1>Start</h1><p>The café opens.</p>",
    "book/a.xhtml": "<p>It shuts.</p>",
}


@pytest.mark.parametrize("name", ["a.docx", "-"])
def test_word_styles_give_headings_items_and_rows(blocks, name):
    document = docx.Document()
    document.add_heading("Pump", 1)
    document.add_heading("Care", 2)
    document.add_paragraph("Oil it ").add_run("weekly.").bold = True
    document.add_paragraph("No soap", style="List Bullet")
    table = document.add_table(3, 3)
    for row, texts in zip(
        table.rows, [("Model", "Flow", "Price"), ("Mini", "3 l", "40"), ("", "4 l", "50")], strict=True
    ):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    table.cell(1, 0).merge(table.cell(2, 0))
    assert blocks(saved(document), name) == [
        "# Pump",
        "## Care",
        "Oil it weekly.",
        "- No soap",
        "| Model: Mini; Flow: 3 l; Price: 40",
        "| Model: Mini; Flow: 4 l; Price: 50",
    ]


def test_a_bold_line_is_a_heading_and_tracked_changes_are_accepted(blocks):
    document = docx.Document()
    document.add_paragraph().add_run("Refunds").bold = True
    paragraph = document.add_paragraph("They take ")._p
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>30 days.</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>14 days.</w:t></w:r></w:ins>"))
    assert blocks(saved(document), "a.docx") == ["# Refunds", "They take 14 days."]


@pytest.mark.parametrize("name", ["a.epub", "-"])
def test_a_book_is_read_in_its_own_order(blocks, name):
    assert blocks(zipped(BOOK), name) == ["# Start", "The café opens.", "It shuts."]


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"not a zip", "a.docx", "damaged"),
        (zipped({"a": "b"}), "a.docx", "damaged"),
        (zipped({"a": "b"}), "a.epub", "damaged"),
        (zipped(BOOK | {"book/all.opf": "<open>"}), "a.epub", "damaged"),
        (
            zipped(BOOK | {"META-INF/encryption.xml": '<e><CipherReference URI="book/a.xhtml"/></e>'}),
            "a.epub",
            "encrypted",
        ),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a.docx", "an encrypted or old-style"),
        (zipped({"a": "b"}), "a.xlsx", "a zip archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_archive_gets_its_cause(blocks, data, name, cause):
    with pytest.raises(TsqaError, match=f"^{name}: {cause}"):
        blocks(data, name)


def test_a_zip_bomb_is_refused(blocks, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 2**20)
    with pytest.raises(TsqaError, match="unpacked, it is larger than the limit of 1 MiB"):
        blocks(zipped(BOOK | {"book/a.xhtml": " " * 2**21}), "a.epub")
