"""Other ways to do a job, each as a whole process: peers.py NAME DOCUMENT QUESTIONS_FILE."""

import sys
from pathlib import Path


def sentences_of(path: str) -> list[str]:
    import sentencex

    return [sentence for sentence in sentencex.segment("en", Path(path).read_text()) if sentence.strip()]


def bm25s(path: str, questions: list[str]) -> list[str]:
    import bm25s as library
    import Stemmer

    sentences, index = sentences_of(path), library.BM25()
    options = {"stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    index.index(library.tokenize(sentences, **options), show_progress=False)
    found, _ = index.retrieve(library.tokenize(questions, **options), k=1, show_progress=False)
    return [sentences[best] for best in found[:, 0]]


def model2vec(path: str, questions: list[str]) -> list[str]:
    """On the same vectors as tsqa."""
    from model2vec import StaticModel
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    from ts_ss_qa.vectors.wordllama import TOKENIZER, WEIGHTS, package_file

    table = load_file(package_file(WEIGHTS))["embedding.weight"].astype("float32")
    model = StaticModel(table, Tokenizer.from_file(str(package_file(TOKENIZER))), normalize=True)
    sentences = sentences_of(path)
    vectors = model.encode(sentences)
    return [sentences[(vectors @ question).argmax()] for question in model.encode(questions)]


def pdfium(path: str, _questions: list[str]) -> list[str]:
    """Bare text extraction: the floor for asking a PDF."""
    import pypdfium2

    return [page.get_textpage().get_text_range()[:20] for page in pypdfium2.PdfDocument(path)]


if __name__ == "__main__":
    name, document, questions_file = sys.argv[1:]
    peer = {"bm25s": bm25s, "model2vec": model2vec, "pdfium": pdfium}[name]
    print(*peer(document, Path(questions_file).read_text().splitlines()), sep="\n")
