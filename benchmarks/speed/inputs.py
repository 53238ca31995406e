"""Seeded text of any size, and the same text in every format."""

import csv
import gzip
import html
import re
import textwrap
import zipfile
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from ts_ss_qa.vectors.wordllama import WORD_START, piece_numbers

# With these, 14 MB has about as many distinct words as 14 MB of an encyclopedia.
RARE_WORDS, ZIPF_EXPONENT = 150_000, 1.1
LINES_A_PAGE = 50


def generate(size: int, seed: int = 0) -> str:
    """About `size` characters of paragraphs, with the word frequencies of prose and none of its sense."""
    random, generator = Random(seed), np.random.default_rng(seed)
    words = [piece[1:] for piece in piece_numbers() if re.fullmatch(WORD_START + "[a-z]{2,}", piece)]
    words = ["the", "of", "and", "to", "in", "a", "is", "was", "for", "that", *words[::-1]]
    words += [random.choice(words)[:4] + random.choice(words)[-4:] for _ in range(RARE_WORDS)]
    chances = np.arange(1, len(words) + 1) ** -ZIPF_EXPONENT
    drawn = generator.choice(len(words), size // 5, p=chances / chances.sum())
    ends = np.cumsum(generator.integers(8, 36, len(drawn) // 22)).tolist()
    sentences = [" ".join(words[word] for word in drawn[a:b]).capitalize() + "." for a, b in pairwise([0, *ends])]
    text = "\n\n".join(" ".join(sentences[at : at + 5]) for at in range(0, len(sentences), 5))
    return text[: text.rfind(".", 0, size) + 1] + "\n"


def questions_on(text: str, count: int, seed: int = 0) -> list[str]:
    """Each is made of a few words from one place in the text."""
    random = Random(seed)
    places = (random.randrange(max(len(text) - 200, 1)) for _ in range(count))
    return ["What is " + " ".join(re.findall(r"\w+", text[at : at + 200])[1:14:2]) + "?" for at in places]


def write_rows(path: Path, rows: list[tuple[str, ...]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def _page(paragraphs: list[str]) -> str:
    body = "".join(f"<h2>Part {n}</h2>" * (n % 8 == 0) + f"<p>{html.escape(p)}</p>\n" for n, p in enumerate(paragraphs))
    return f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{body}</body></html>'


def _captions(paragraphs: list[str], comma: str) -> str:
    def stamp(seconds: int) -> str:
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{comma}000"

    lines = (line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 70))
    return "".join(f"{n + 1}\n{stamp(n)} --> {stamp(n + 1)}\n{line}\n\n" for n, line in enumerate(lines))


def _pdf(path: Path, paragraphs: list[str]) -> None:
    from reportlab.pdfgen.canvas import Canvas

    lines = [line for paragraph in paragraphs for line in (*textwrap.wrap(paragraph, 75), "")]
    canvas = Canvas(str(path))
    for at in range(0, len(lines), LINES_A_PAGE):
        text = canvas.beginText(60, 780)
        text.textLines(lines[at : at + LINES_A_PAGE])
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()


def _docx(path: Path, paragraphs: list[str]) -> None:
    import docx

    document = docx.Document()
    last = document.add_paragraph()
    for paragraph in paragraphs:
        last.insert_paragraph_before(paragraph)
    document.save(str(path))


def _epub(path: Path, paragraphs: list[str]) -> None:
    chapters = range(0, len(paragraphs), 100)
    items = "".join(f'<item id="c{at}" href="{at}.xhtml" media-type="application/xhtml+xml"/>' for at in chapters)
    spine = "".join(f'<itemref idref="c{at}"/>' for at in chapters)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="book.opf"/></container>')
        book.writestr("book.opf", f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>")
        for at in chapters:
            book.writestr(f"{at}.xhtml", _page(paragraphs[at : at + 100]))


def _folder(path: Path, paragraphs: list[str]) -> None:
    path.mkdir()
    for at in range(0, len(paragraphs), 3):
        (path / f"{at}.md").write_text("\n\n".join(paragraphs[at : at + 3]))


FORMATS: dict[str, Callable[[Path, list[str]], object]] = {
    "txt": lambda path, paragraphs: path.write_text("\n\n".join(map(textwrap.fill, paragraphs))),
    "txt.gz": lambda path, paragraphs: path.write_bytes(gzip.compress("\n\n".join(paragraphs).encode())),
    "md": lambda path, paragraphs: path.write_text(
        "".join(f"## Part {n}\n\n{p}\n\n" for n, p in enumerate(paragraphs))
    ),
    "html": lambda path, paragraphs: path.write_text(_page(paragraphs)),
    "csv": lambda path, paragraphs: write_rows(
        path, [("id", "note"), *((str(n), p) for n, p in enumerate(paragraphs))]
    ),
    "srt": lambda path, paragraphs: path.write_text(_captions(paragraphs, ",")),
    "vtt": lambda path, paragraphs: path.write_text("WEBVTT\n\n" + _captions(paragraphs, ".")),
    "pdf": _pdf,
    "docx": _docx,
    "epub": _epub,
    "folder": _folder,
}
