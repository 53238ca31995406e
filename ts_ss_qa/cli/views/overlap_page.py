"""The findings of `tsqa overlap` as one web page, which runs nothing and fetches nothing."""

from collections.abc import Iterator, Sequence
from html import escape

from ts_ss_qa.cli.views.overlap_words import likeness, percent, safe_text, summary, verdict
from ts_ss_qa.cli.views.places import place_name, source_name
from ts_ss_qa.overlap import Excerpt, Finding

HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Overlap report</title>
<style>
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem;
  overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: .3rem 1rem .3rem 0; border-bottom: 1px solid #8884 }
td:nth-child(2) { white-space: nowrap }
meter { width: min(7rem, 12vw); margin-right: .5rem }
h2 { margin: 3rem 0 0; font-size: 1.3rem }
summary { margin-top: 1rem; font-weight: 600; cursor: pointer }
small { display: block; opacity: .75 }
.flag { color: light-dark(#b3261e, #ff8a80); font-weight: 600 }
.passage { display: grid; grid-template-columns: 1fr 1fr; gap: .2rem 2rem; margin-top: .8rem; padding: .7rem 1rem;
  border: 1px solid #8886; border-radius: 6px; break-inside: avoid }
.passage > b { grid-column: 1 / -1; font-size: .85rem }
.passage p { margin: 0; white-space: pre-line }
mark { background: #ffc40055; color: inherit; print-color-adjust: exact }
@media (max-width: 36rem) { .passage { grid-template-columns: 1fr } }
</style>
<h1>Overlap report</h1>"""


def page(findings: Sequence[Finding]) -> str:
    return "\n".join([HEAD, *_overview(findings), *_details(findings), "</html>\n"])


def _overview(findings: Sequence[Finding]) -> Iterator[str]:
    yield f"<p>{summary(findings)} <mark>Common words</mark> are marked. A match may be a proper quotation.</p>"
    yield "<table><tr><th>Document<th>Matching words<th>Largest source"
    for number, finding in enumerate(findings):
        name = escape(source_name(finding.document))
        link = f'<a href="#d{number}">{name}</a>' if finding.sources else name
        flag = ' <span class="flag">flagged</span>' * finding.flagged
        meter = f'<meter value="{finding.share:.3f}" low="0" high="0" optimum="0"></meter>'
        largest = escape(source_name(finding.sources[0].source)) if finding.sources else ""
        yield f"<tr><td>{link}<td>{meter}{escape(percent(finding.share))}{flag}<td>{largest}"
    yield "</table>"


def _details(findings: Sequence[Finding]) -> Iterator[str]:
    for number, finding in enumerate(findings):
        if finding.sources:
            yield f'<h2 id="d{number}">{escape(f"{source_name(finding.document)}: {verdict(finding)}")}</h2>'
        for share in finding.sources:
            title = escape(f"{percent(share.share)} matches {source_name(share.source)}")
            yield f"<details open><summary>{title}</summary>"
            for passage in share.passages:
                sides = _side(passage.own) + _side(passage.original)
                yield f'<div class="passage"><b>{likeness(passage)}</b>{sides}</div>'
            yield "</details>"


def _side(excerpt: Excerpt) -> str:
    text, pieces, done = safe_text(excerpt), [], 0
    for start, end in excerpt.common:
        pieces.append(f"{escape(text[done:start])}<mark>{escape(text[start:end])}</mark>")
        done = end
    marked = "".join(pieces) + escape(text[done:])
    return f'<div><small>{escape(place_name(excerpt.place))}</small><p dir="auto">{marked}</p></div>'
