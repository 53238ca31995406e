import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ts_ss_qa import TsqaError, ts_ss
from ts_ss_qa.duplicates import Judge
from ts_ss_qa.vectors import default_vectors

STORY = (
    "I bought the blue kettle from your shop in town last spring, and it worked well all summer. My sister has the same"
    " one and has never had any trouble with it. We both use it every morning, and I descale mine once a month. "
)
WORDS = [
    "how",
    "do",
    "I",
    "not",
    "reset",
    "my",
    "password",
    "from",
    "to",
    "Paris",
    "42",
    "can't",
    "?",
    "日本",
    "🙂",
    "\n",
]
questions = st.lists(st.sampled_from(WORDS), max_size=45).map(" ".join) | st.text(max_size=20)


@pytest.fixture(scope="module")
def judge():
    return Judge()


@pytest.mark.parametrize(
    "pair",
    [
        ("How do I renew my passport?", "What is the way to renew a passport?"),
        ("How do I renew my passport?", "how can i renew my pasport"),
        ("Why doesn't the fan turn?", "Why does the fan not turn?"),
        ("How do I fly from Oslo to Rome?", "How can I fly to Rome from Oslo?"),
        ("What is the difference between tea and coffee?", "What is the difference between coffee and tea?"),
        ("Can I rent a flat for two months?", "Can I rent a flat for 2 months?"),
    ],
)
def test_a_rewording_is_a_duplicate(judge, pair):
    assert judge.compare(*pair).duplicate


@pytest.mark.parametrize(
    "pair",
    [
        ("Is the fee 20 euros?", "Is the fee 30 euros?"),
        ("Is the fee $20?", "Is the fee €20?"),
        ("What is the population of Kenya?", "What is the population of Ghana?"),
        ("Why is the light blinking?", "Why is the light not blinking?"),
        ("Why can I see the file?", "Why can't I see the file?"),
        ("How do I fly from Oslo to Rome?", "How do I fly to Oslo from Rome?"),
        ("How do I fly from Oslo to Rome?", "How do I fly from Rome to Oslo?"),
    ],
)
def test_one_decisive_word_makes_two_questions_different(judge, pair):
    assert not judge.compare(*pair).duplicate


@pytest.mark.parametrize("repeats", [1, 40])
def test_a_long_question_is_judged_on_its_end_too(judge, repeats):
    story = STORY * repeats
    assert not judge.compare(story + "Can I get a refund?", story + "Where do you sell filters?").duplicate
    assert judge.compare(story + "How do I get a refund?", story + "How can I get a refund?").duplicate


@pytest.mark.parametrize("model", ["overlap", "bag", "bilstm"])
def test_neither_the_order_nor_the_rest_of_a_batch_changes_a_result(model):
    judge = Judge(model)

    @settings(derandomize=True, deadline=None, max_examples=40, database=None)
    @given(questions, questions, questions)
    def check(a, b, other):
        alone = judge.compare(a, b)
        swapped, _, same = judge.compare_many([(b, a), (other, a), (a, a)])
        assert vars(swapped) == pytest.approx(vars(alone), abs=1e-4)
        assert 0 < alone.probability < 1
        assert same.duplicate

    check()


def test_the_distances_are_between_the_mean_vectors_of_the_cleaned_words(judge):
    a, b = default_vectors().of(["red", "apples"]).mean(0), default_vectors().of(["pears"])[0]
    found = judge.compare("Are the red apples?", "Pears")
    assert (found.tsss, found.manhattan) == pytest.approx((ts_ss(a, b), abs(a - b).sum()), rel=1e-4)


def test_a_question_without_words_matches_nothing_and_has_no_distances(judge):
    found = judge.compare("???", "Why?")
    assert (found.duplicate, found.tsss, found.cosine) == (False, None, None)


def test_a_model_refuses_vectors_that_it_was_not_trained_on(tmp_path):
    (tmp_path / "words.txt").write_text("tea 1 0\ncoffee 0 1\n")
    with pytest.raises(TsqaError, match="needs the vectors"):
        Judge(vectors=tmp_path / "words.txt")
    assert Judge("overlap", vectors=tmp_path / "words.txt").compare("tea", "coffee").cosine == 0
