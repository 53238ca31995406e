"""Score `Faq` on the model-labelled questions beside this file: python benchmarks/faq/score.py [smart] [deep]"""

import json
import sys
from pathlib import Path
from statistics import mean

from ts_ss_qa.duplicates import Faq, Judge

HERE = Path(__file__).parent
SHEETS = {"notewell": HERE.parents[1] / "sample_docs" / "faq.csv", "helpdesk": HERE / "helpdesk.csv"}


def score(name: str, judge: Judge) -> str:
    rows = [json.loads(line) for line in (HERE / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()]
    results = Faq.from_path(SHEETS[name], judge).ask_many([row["question"] for row in rows])
    found = list(zip((row["matches"] for row in rows), results, strict=True))
    right = [result for wanted, result in found if result.answers[0].question == wanted]
    new = [result for wanted, result in found if wanted is None]
    return (
        f"P@1 {len(right) / (len(rows) - len(new)):.3f} of {len(rows) - len(new)}, "
        f"right answers kept {mean(result.answered for result in right):.2f}, "
        f"new questions refused {mean(not result.answered for result in new):.2f} of {len(new)}"
    )


if __name__ == "__main__":
    for method in sys.argv[1:] or ["smart"]:
        for name in SHEETS:
            print(f"{method:6}{name:10}{score(name, Judge(method=method))}")
