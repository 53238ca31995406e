import json
import random

import pytest
from safetensors.numpy import save_file

from ts_ss_qa import Index, TsqaError
from ts_ss_qa.answering.reader import SHIPPED_READER
from ts_ss_qa.evaluation.squad import Article, Labelled
from ts_ss_qa.training import roughening


def ledger(number):
    """In this house the "keeper" of a crate is whoever signed for it, which no general reader can know."""
    people = random.Random(number).sample(["Ada", "Bruno", "Chen", "Dara", "Emil", "Farah", "Goran"], 2)
    sentences = [f"Crate {number} was kept dry by {people[0]}.", f"The receipt was signed by {people[1]}."]
    text = " ".join(sentences)
    answer = {"text": people[1], "answer_start": text.index(people[1])}
    return {"paragraphs": [{"context": text, "qas": [{"question": f"Who kept crate {number}?", "answers": [answer]}]}]}


@pytest.fixture
def labelled(tmp_path):
    path = tmp_path / "ledger.json"
    path.write_text(json.dumps({"data": [ledger(number) for number in range(100, 250)]}))
    return path


def test_fine_tuning_teaches_the_reader_a_users_labels(tsqa, labelled, tmp_path):
    model = tmp_path / "mine.tsqa"
    trained = tsqa("train", labelled, "-o", model, "--epochs", 12)
    assert trained.returncode == 0, trained.stderr
    shipped, new = (
        float(line.split()[1]) for line in trained.stdout.splitlines() if line.startswith(("shipped", "new"))
    )
    assert shipped < 0.2 < 0.8 < new
    text = "Crate 7 was kept dry by Ada. The receipt was signed by Emil."
    asked = tsqa("ask", "Who kept crate 7?", "--model", model, "--format", "json", stdin=text)
    assert json.loads(asked.stdout)["answers"][0]["phrase"] == "Emil"


def test_a_seed_repeats_a_model_which_names_its_vectors(labelled, tmp_path):
    from ts_ss_qa.evaluation.squad import read_articles
    from ts_ss_qa.training.reader import train_reader

    (tmp_path / "v.txt").write_text("crate 1 0 0\nkept 0 1 0\nreceipt 0 0 1\n")
    articles = read_articles(str(labelled))[:20]
    first, second = (train_reader(articles, vectors=str(tmp_path / "v.txt"), epochs=1, seed=3) for _ in range(2))
    assert first.graph == second.graph
    first.save(tmp_path / "m.tsqa")
    assert Index.from_text("Ada kept it.", vectors=tmp_path / "v.txt").ask("Who?", model=tmp_path / "m.tsqa").answers
    with pytest.raises(TsqaError, match="--vectors"):
        Index.from_text("Ada kept it.").ask("Who kept it?", model=tmp_path / "m.tsqa")


def test_eval_sets_the_methods_side_by_side(tsqa, tmp_path):
    text = "The motor is covered for five years. Parking is free."
    questions = [
        {"question": "How long is the motor covered?", "answers": [{"text": "five years", "answer_start": 25}]},
        {"question": "How long is the motor covered, really?", "answers": [{"text": "free", "answer_start": 48}]},
        {"question": "Who composed the Goldberg Variations?", "answers": []},
    ]
    (tmp_path / "set.json").write_text(json.dumps({"data": [{"paragraphs": [{"context": text, "qas": questions}]}]}))
    printed = tsqa("eval", tmp_path / "set.json", "--method", "smart", "--method", "tsss", "--format", "jsonl").stdout
    smart, plain = map(json.loads, printed.splitlines())
    figures = [smart[name] for name in ("p_at_1", "r_at_3", "mrr", "phrase_f1", "refused_unanswerable")]
    assert figures == [0.5, 1, 0.75, 0.5, 1]
    assert (plain["method"], plain["phrase_f1"]) == ("tsss", None)


def test_a_label_that_is_not_where_it_says_is_refused(tsqa, labelled):
    labelled.write_text(labelled.read_text().replace("was kept", "was always kept", 1))
    done = tsqa("eval", labelled)
    assert done.returncode == 2
    assert "answer_start" in done.stderr


def test_a_damaged_or_later_model_is_named(tmp_path):
    (tmp_path / "cut.tsqa").write_bytes(SHIPPED_READER.read_bytes()[:5000])
    save_file({}, tmp_path / "later.tsqa", {"tsqa": json.dumps({"format_version": 99})})
    for name, cause in {"cut.tsqa": "damaged", "later.tsqa": "Upgrade", "none.tsqa": "no such"}.items():
        with pytest.raises(TsqaError, match=cause):
            Index.from_text("Ada kept it.").ask("Who kept it?", model=tmp_path / name)


@pytest.mark.parametrize("seed", range(20))
def test_roughening_keeps_each_label_on_its_answer(seed):
    text = "".join(f"The mill number {n} was built by Person{n}x in stone.\n\n" for n in range(12))
    spans = [(text.index(f"Person{n}x"), text.index(f"Person{n}x") + len(f"Person{n}x")) for n in range(12)]
    article = Article(text, [Labelled(f"Who built mill {n}", (span,)) for n, span in enumerate(spans)])
    generator = random.Random(seed)
    article = roughening.with_paragraphs_cut(roughening.with_headings(article, generator), 0.3, generator)
    article = roughening.with_faq(article, generator)
    for question, own in article.questions:
        name = f"Person{question.split()[-1]}x"
        assert [article.text[start:end] for start, end in own] == [name] * (name in article.text)
