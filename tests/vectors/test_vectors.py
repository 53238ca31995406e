import random
import string

import numpy as np
import pytest

from ts_ss_qa import Index, TsqaError
from ts_ss_qa.vectors import default_vectors, wordllama

WORDS = {"doctor": [1, 0, 0], "Physicians": [0.9, 0.1, 0], "parking": [0, 1, 0], "canteen": [0, 0, 1]}
TEXT = "Parking is free. Physicians are on duty. The canteen opens at noon."


def test_pieces_are_those_of_wordllamas_own_tokenizer():
    from ts_ss_qa.transformers.encoder import WordPieces

    tokenizer = WordPieces(wordllama.package_file(wordllama.TOKENIZER).read_bytes(), max_tokens=100)
    generator = random.Random(0)
    words = ["".join(generator.choices(string.ascii_lowercase + "eeaaoiéж食7_", k=12)) for _ in range(500)]
    words += ["reimbursements", "warranty", "2026.4.10", "the", "a𝔷b"]
    numbers, owners = wordllama.default_pieces().split(words)
    for at, word in enumerate(words):
        assert numbers[owners == at].tolist() == tokenizer(word)[1:]  # after its opening mark


def test_the_shipped_table_of_pieces_is_current(tmp_path):
    wordllama.write_piece_table(tmp_path / "table")
    assert (tmp_path / "table").read_bytes() == wordllama.PIECE_TABLE.read_bytes(), "run `make pieces`"


def test_any_number_of_the_longest_words_have_vectors():
    assert default_vectors().of([f"{number}{'q' * 60}" for number in range(3000)]).any(axis=1).all()


def test_words_of_like_meaning_have_like_vectors():
    buy, purchase, volcano = default_vectors().of(["buy", "purchase", "volcano"])
    assert buy @ purchase > 3 * abs(buy @ volcano)


def write_vectors(path, kind):
    rows = [f"{word} {' '.join(map(str, vector))}\n".encode() for word, vector in WORDS.items()]
    if kind == "binary":
        rows = [word.encode() + b" " + np.array(vector, "<f4").tobytes() for word, vector in WORDS.items()]
    path.write_bytes((b"" if kind == "glove" else b"4 3\n") + b"".join(rows))
    return path


@pytest.mark.parametrize("kind", ["text", "binary", "glove"])
def test_a_users_vectors_rank_the_sentences(tmp_path, kind):
    index = Index.from_text(TEXT, vectors=write_vectors(tmp_path / "vectors", kind))
    best = index.ask("Is there a doctor?", method="cosine").answers[0]
    assert (best.text, best.score) == ("Physicians are on duty.", pytest.approx(0.9939, abs=1e-4))
    assert not index.ask("Unknown words only?", method="tsss").answered
    assert index.ask("When does the canteen open?").phrase.endswith("noon")


def test_fasttexts_own_format_is_read(tmp_path):
    from gensim.models import fasttext

    model = fasttext.FastText([TEXT.lower().replace(".", "").split()], vector_size=8, min_count=1, bucket=10)
    fasttext.save_facebook_model(model, str(tmp_path / "model.bin"))
    result = Index.from_text(TEXT, vectors=tmp_path / "model.bin").ask("canteen opens noon", method="cosine")
    assert result.answers[0].score == pytest.approx(1)


def test_vectors_are_converted_once(tsqa, tmp_path, monkeypatch):
    path = write_vectors(tmp_path / "vectors.txt", "text")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    first, second = (tsqa("ask", "doctor", "--vectors", path, "--method", "tsss", stdin=TEXT) for _ in range(2))
    assert first.stdout == second.stdout
    assert "gensim" in first.stderr
    assert "gensim" not in second.stderr


@pytest.mark.parametrize("content", [b"", b"Not vectors at all.\n", b"5 3\na 1 2 3\n", b"a 1 2 3\nb 1 nan 3\n"])
def test_a_file_that_holds_no_usable_vectors_is_named(tmp_path, content):
    (tmp_path / "bad.txt").write_bytes(content)
    with pytest.raises(TsqaError, match=r"bad\.txt: "):
        Index.from_text(TEXT, vectors=tmp_path / "bad.txt")


@pytest.mark.parametrize("args", [["compare", "doctor", "parking"], ["dupes", "-"], ["faq", "-", "doctor"]])
def test_no_cache_keeps_converted_vectors_off_the_disk(tsqa, tmp_path, cache_folder, args):
    options = ["--vectors", write_vectors(tmp_path / "vectors.txt", "text"), "--model", "overlap", "--no-cache"]
    done = tsqa(*args, *options, stdin="question,answer\nIs there a doctor?,Yes.\n")
    assert (done.stderr, list(cache_folder.iterdir())) == ("", [])
