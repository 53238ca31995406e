from hypothesis import given
from hypothesis import strategies as st

from ts_ss_qa.arrays import from_words
from ts_ss_qa.text.packed import STRIDE, PackedText, PackedWords

TEXTS = st.builds(str.__mul__, st.text("a é食🙂\n\udc80", max_size=8), st.sampled_from([1, 300, STRIDE]))
PLACES = st.integers(0, 10 * STRIDE) | st.sampled_from([0, STRIDE, 2 * STRIDE])


@given(st.lists(TEXTS, max_size=3), PLACES, PLACES)
def test_packed_texts_slice_like_the_strings_that_they_were(texts, start, end):
    packed, whole = PackedText.joined([PackedText.from_text(text) for text in texts]), "".join(texts)
    assert len(packed) == len(whole)
    assert packed[start:end] == whole[start:end]


def test_packed_words_come_back_by_number_and_in_order():
    words = ["mill", "食", "naïve"]
    packed = PackedWords(from_words(words))
    assert [packed[number] for number in range(3)] == list(packed) == words
