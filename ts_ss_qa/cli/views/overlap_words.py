"""What the table and the page of `tsqa overlap` both say."""

from collections.abc import Sequence

from ts_ss_qa.cli.terminal import safe
from ts_ss_qa.overlap import Excerpt, Finding, Passage


def safe_text(excerpt: Excerpt) -> str:
    """Inert, but for the breaks between blocks."""
    return "\n".join(map(safe, excerpt.text.split("\n")))


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    return "<1%" if 0 < share < 0.01 else f"{min(share, 0.99) if share < 1 else 1:.0%}"


def verdict(finding: Finding) -> str:
    return f"{percent(finding.share)} matches{', flagged' * finding.flagged}" if finding.sources else "nothing matches"


def likeness(passage: Passage) -> str:
    return f"{passage.kind}, {passage.similarity:.0%} alike"


def summary(findings: Sequence[Finding]) -> str:
    flagged = sum(finding.flagged for finding in findings)
    return f"{flagged:,} of {len(findings):,} document{'s' * (len(findings) != 1)} flagged."
