"""From the reader's scores to the probability that each sentence answers.

The constants were chosen on questions held out of the training sets, each also asked with its paragraph cut and of
another document, and on benchmarks/everyday.
"""

import numpy as np

from ts_ss_qa.answering.queries import Queries
from ts_ss_qa.answering.reader import Readings
from ts_ss_qa.answering.shortlist import Shortlist
from ts_ss_qa.arrays import Flags, Floats

# Far below a half, since several sentences often share the probability of one good answer.
DEFAULT_MIN_CONFIDENCE = 0.23

SHORTLIST_WEIGHT = 0.2  # steadies the reader on text unlike what it learned from
SHARPNESS = 0.85
DOUBT = 1.1  # most questions in training have an answer, and fewer do in use
# The training questions were written from their answers, and use the same words. A short or a casual question is
# answered by a looser match than theirs.
USUAL_WORDS, MOST_WORDS = 5, 8
CASUAL = 0.8
NEARNESS_WEIGHT, USUAL_TSSS = 2.0, 0.4  # such a question's meaning says more than its words
# The headings in training are made up, and real ones tell more.
HEADING_WEIGHT, PARENT_WEIGHT = 1.0, 0.6
# A training question has one answer. "warranty" or "can I sell it" has several, which take less from one another.
CASUAL_RIVALRY = 0.3
_FIRST_PERSON = frozenset(("i", "me", "my", "we", "our"))
_QUESTION_WORDS = frozenset(("what", "which", "who", "whom", "whose", "when", "where", "why", "how"))
SYLLABLE_DOUBT = 3.0  # single characters match by chance far more often than the words that the reader learned from
LARGEST_LOGIT = 60  # keeps exp finite


def calibrated_logits(queries: Queries, listed: Shortlist, readings: Readings) -> Floats:
    """(pairs,) against "no sentence answers", which stands at 0."""
    brevity = np.log(USUAL_WORDS / queries.tally(queries.content).clip(1, MOST_WORDS))
    casual = are_casual(queries)[listed.questions] * (
        CASUAL + NEARNESS_WEIGHT * (listed.signal("nearness") + USUAL_TSSS)
    )
    syllabic = queries.tally(queries.syllables) / np.diff(queries.bounds).clip(1)
    return (
        SHARPNESS * (readings.logits + SHORTLIST_WEIGHT * listed.behind)
        + (brevity[listed.questions] + casual) * readings.english
        + HEADING_WEIGHT * listed.signal("heading")
        + PARENT_WEIGHT * listed.signal("parent")
        - SYLLABLE_DOUBT * syllabic[listed.questions]
        - DOUBT
    )


def confidences(queries: Queries, listed: Shortlist, logits: Floats, english: Flags) -> Floats:
    """A softmax over each shortlist and "none of them"."""
    odds = np.exp(np.clip(logits, -LARGEST_LOGIT, LARGEST_LOGIT))
    totals = np.bincount(listed.questions, odds * ~listed.spare)
    rivals = (totals[listed.questions] - odds).clip(0)
    rivalry = np.where(are_casual(queries)[listed.questions] & english, CASUAL_RIVALRY, 1)
    shares = odds / (1 + odds + rivalry * rivals)
    # Sentences that are read only to fill a long list stay below the rest, so that -k never changes the first answers.
    least = np.ones(len(totals))
    np.minimum.at(least, listed.questions[~listed.spare], shares[~listed.spare])
    return np.where(listed.spare, np.minimum(shares, least[listed.questions]), shares)


def are_casual(queries: Queries) -> Flags:
    """(questions,) in the first person, or with no question word."""
    personal = queries.tally([word in _FIRST_PERSON for word in queries.words]) > 0
    return personal | (queries.tally([word in _QUESTION_WORDS for word in queries.words]) == 0)
