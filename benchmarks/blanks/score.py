"""Score gaps and choices on exercises made from a set in SQuAD's format.

python benchmarks/blanks/score.py SET [QUESTIONS_PER_ARTICLE] [ARTICLES]
"""

import sys
from collections import Counter, defaultdict
from statistics import mean

from exercises import GAP, NONE_RIGHT_EVERY, choices, normal, read_items

from ts_ss_qa import Index
from ts_ss_qa.results import Question


def f1(found, wanted):
    ours, theirs = normal(found).split(), normal(wanted).split()
    return 2 * (Counter(ours) & Counter(theirs)).total() / max(len(ours) + len(theirs), 1)


def gap_figures(item, result, wanted):
    """`exact` and `f1` are 0 where nothing was answered."""
    first = result.answers[0] if result.answers else None
    return {
        "answered": result.answered,
        "exact": result.answered and normal(result.phrase) in map(normal, wanted),
        "to the character": result.phrase in wanted,
        "f1": max(f1(result.phrase, answer) for answer in wanted),
        "sentence": bool(first) and any(first.start < end and start < first.end for start, end in item.spans),
        "confidence": first.confidence if first else 0,
    }


def ask(index, items, question):
    """Each item that has such a question, with its result."""
    asked = [(item, made) for item in items if (made := question(item))]
    return zip((item for item, _ in asked), index.ask_many([made for _, made in asked], top=1), strict=True)


def with_choices(kind, item, *, right):
    options = choices(item, right=right)
    if kind == "question":
        return Question(item.question, options)
    if kind == "gap":
        return item.reworded and Question(item.reworded, options)
    return item.reworded and Question("Which is true?", tuple(item.reworded.replace(GAP, each) for each in options))


def score(articles):
    rows, picks = defaultdict(list), []
    for text, items in articles:
        index = Index.from_text(text)
        for kind in ("word_for_word", "cut_short", "reworded"):
            for item, result in ask(index, items, lambda item, kind=kind: getattr(item, kind)):
                wanted = item.answers[:1] if kind == "word_for_word" else item.answers
                rows[kind].append(gap_figures(item, result, wanted))
        for kind in ("question", "gap", "claims"):
            for right in (True, False):
                some = items if right else items[::NONE_RIGHT_EVERY]
                for item, result in ask(index, some, lambda item, k=kind, r=right: with_choices(k, item, right=r)):
                    wanted = item.reworded.replace(GAP, item.answers[0]) if kind == "claims" else item.answers[0]
                    figures = {"picked": result.answered} | ({"right": result.choice == wanted} if right else {})
                    rows[f"choices, {kind}{'' if right else ', none right'}"].append(figures)
                    if result.answered:
                        picks.append((kind, result.answers[0].confidence, result.choice == wanted))
        # Without the paragraphs that hold the answers, the statements should go unanswered.
        paragraphs = text.split("\n\n")
        gone = [item for item in items if not any(text.count("\n\n", 0, start) % 2 for start, _ in item.spans)]
        rest = Index.from_text("\n\n".join(paragraphs[1::2]))
        for kind in ("word_for_word", "reworded"):
            results = ask(rest, gone, lambda item, kind=kind: getattr(item, kind))
            rows[f"{kind}, paragraph removed"] += [{"answered": result.answered} for _, result in results]
    for kind, confidence, right in picks:
        band = "from 0.9" if confidence >= 0.9 else "under 0.9"
        rows[f"picks, {kind}, {band}"].append({"confidence": confidence, "right": right})
    return rows


if __name__ == "__main__":
    path, *sizes = sys.argv[1:]
    for kind, own in sorted(score(read_items(path, *map(int, sizes or [20]))).items()):
        figures = ", ".join(f"{name} {mean(row[name] for row in own):.3f}" for name in (own[0] if own else ()))
        print(f"{kind} ({len(own):,}): {figures}")
