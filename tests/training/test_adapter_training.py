from random import Random

import pytest
import safetensors.numpy

from ts_ss_qa.evaluation.squad import Article, Labelled
from ts_ss_qa.training.adapter import padded_tokens, train_adapter
from ts_ss_qa.training.adapter_examples import Rival, hard_choices
from ts_ss_qa.training.adapter_network import AdapterNetwork
from ts_ss_qa.transformers import cross_encoder
from ts_ss_qa.transformers.cross_encoder import Passage, adapted, published_weights, relevance, tokens_of, word_pieces

INT8_TOLERANCE = 0.5


def ledger(number):
    """Here the "keeper" of a crate is whoever signed for it, which no general model can know."""
    dryer, signer = Random(number).sample(["Ada", "Bruno", "Chen", "Dara", "Emil", "Farah"], 2)
    text = f"Crate {number} was kept dry by {dryer}. The receipt was signed by {signer}."
    return Article(text, [Labelled(f"Who kept crate {number}?", ((text.index(signer), len(text) - 1),))])


def float_scores(adapter, passages):
    """The network as it is trained, with the adapter folded into its frozen weights."""
    import torch

    network = AdapterNetwork(published_weights())
    network.frozen = {name: torch.tensor(values) for name, values in adapted(published_weights(), adapter).items()}
    network.learned = {}
    rivals = [Rival(tokens["ids"], tokens["roles"], 0, False, None) for tokens in map(tokens_of, passages)]
    return network(*padded_tokens(rivals))[0].tolist()


def test_the_int8_graph_agrees_with_the_network_that_was_trained():
    passages = [
        Passage("How long is the motor covered?", "Warranty", "Keep it.", "The motor is covered for five years.", ""),
        Passage("How long is the motor covered?", "", "", "Unplug the motor before you clean it.", "Then dry it."),
        Passage("refund policy", "", "", "Money is returned within 14 days.", ""),
    ]
    expected = float_scores(safetensors.numpy.load_file(cross_encoder.ADAPTER), passages)
    assert relevance(passages) == pytest.approx(expected, abs=INT8_TOLERANCE)


def test_a_phrase_is_marked_on_its_own_word_pieces():
    articles = [ledger(number) for number in range(100, 120)]
    marked = [rival for choice in hard_choices(articles, 20, Random(0)) for rival in choice if rival.phrase]
    names = [word_pieces(article.text[slice(*article.questions[0].spans[0])]) for article in articles]
    assert len(marked) > 10
    assert all(rival.right and rival.ids[rival.phrase[0] : rival.phrase[1] + 1] in names for rival in marked)


def test_an_adapter_learns_what_the_reader_gets_wrong():
    adapter = train_adapter([ledger(number) for number in range(100, 260)], questions=160)
    kept, signed = "Crate 7 was kept dry by Ada.", "The receipt was signed by Emil."
    passages = [Passage("Who kept crate 7?", "", *around) for around in (("", kept, signed), (kept, signed, ""))]
    before, after = relevance(passages), float_scores(adapter, passages)
    assert before[0] > before[1] and after[0] < after[1]
