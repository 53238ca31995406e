"""HTML and Markdown."""

import pytest

from ts_ss_qa.errors import TsqaError


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<title>T</title><script>a<b</script><style>p{}</style><p>It is <b>9</b>&nbsp;euros.", ["It is 9 euros."]),
        ("<script src='a.js'/><p>Shown.", ["Shown."]),
        ("<nav><a>Home</a></nav><div role=navigation><div>Up</div>Next</div><p>Shown.", ["Shown."]),
        ("<section><div class=toc>Open</section><p>Shown.", ["Shown."]),
        ("<h1>A<a class=headerlink>¶</a></h1><h3>B</h3>Text.<sup><a href=#n>1</a></sup>", ["# A", "## B", "Text."]),
        ("<h1>Alone</h1>", ["Alone"]),
        ("<h2>Open<p>Text.", ["# Open", "Text."]),
        ("<ul><li>One<li><p>Two</p></ul>After.", ["- One", "- Two", "After."]),
        (
            "<dl><dt>\n-q\n</dt>\n<dd><p>Be quiet.</p></dd><dt>-v<dd>Say more.</dl>",
            ["- -q: Be quiet.", "- -v: Say more."],
        ),
        ("<details><summary>Is there wifi?</summary>In the lobby.</details>", ["# Is there wifi?", "In the lobby."]),
        (
            "<dl><dt>The <b>pump</b> will not start.<dd>Check the fuse."
            "<dt>I shut the lid, yet it still leaks<dd>Oil the seal.<dt>Acme Ltd.<dd>Our maker.</dl>",
            [
                "# The pump will not start.",
                "- Check the fuse.",
                "# I shut the lid, yet it still leaks",
                "- Oil the seal.",
                "- Acme Ltd. Our maker.",
            ],
        ),
        ("<dl><dt>Is there wifi?<dd>In the lobby.</dl>", ["# Is there wifi?", "- In the lobby."]),
        ("<p><b>Refunds</b><p>Within a week.", ["# Refunds", "Within a week."]),
        ("<p>Mill Lane 4<br>Kassel<p>It runs<br>all night.", ["Mill Lane 4", "Kassel", "It runs all night."]),
        ("<p>Run:<pre>make\n<b>make</b> install</pre>", ["Run: make make install"]),
        ("<p>食堂\n在二楼。", ["食堂在二楼。"]),
    ],
)
def test_html_reads_as_a_browser_shows_it(blocks, source, expected):
    assert blocks(source, "page.html") == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            "<tr><th>Model<th>Flow<tr><td> Mini <td><p>3 l</p><tr><td><td>9 l",
            ["| Model: Mini; Flow: 3 l", "| Flow: 9 l"],
        ),
        ("<tr><th>Born<td>1871", ["| Born: 1871"]),
        ("<tr><th>Model<th>Flow", ["| Model; Flow"]),
        (
            "<tr><th>Model<th>Flow<tr><td rowspan=2>Mini<td>3 l<tr><td>4 l",
            ["| Model: Mini; Flow: 3 l", "| Model: Mini; Flow: 4 l"],
        ),
        (
            "<tr><th rowspan=2>Model<th colspan=2>Flow<tr><th>low<th>high<tr><td>Mini<td>1<td>3",
            ["| Model: Mini; Flow low: 1; Flow high: 3"],
        ),
        ("<tr><td>Side<td><h1>Pump</h1><p>It runs.<p>It is red.", ["Side", "# Pump", "It runs.", "It is red."]),
        ("<tr><td><p>It runs.<p>It is red.", ["It runs. It is red."]),
    ],
)
def test_a_table_row_carries_its_column_names(blocks, rows, expected):
    assert blocks(f"<table>{rows}</table>", "page.html") == expected


def test_html_places_are_in_the_source(parsed):
    source = "<h1>Café 😀</h1>\r\n<p>&ldquo;Fish &amp;\r\n<i>chips</i>.&rdquo;</p>"
    document = parsed(source, "page.html")
    assert document.source_of("“Fish & chips.”", source) == "&ldquo;Fish &amp;\r\n<i>chips</i>.&rdquo;"
    assert document.place("chips")["line"] == 3


def test_deep_html_is_read_but_tables_have_a_limit(blocks):
    assert blocks("<div><ul>" * 20_000 + "Deep.", "page.html") == ["- Deep."]
    with pytest.raises(TsqaError, match="nested"):
        blocks("<table><td>" * 200, "page.html")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("# A\n\n## B\n\nRun `pump -q`, *then*\n[wait](u) ![badge](b).", ["# A", "## B", "Run pump -q, then wait ."]),
        ("- [x] One\n  more\n  - Two\n\n> Said.", ["- One more", "- Two", "Said."]),
        ("Run this:\n\n```sh\nmake\n```\n", ["Run this: make"]),
        ("```\na\nb\nc\nd\ne\n```", ["$ a", "$ b", "$ c", "$ d", "$ e"]),
        ("| Model | Flow |\n|-|-|\n| Mini | `3` l<br>or so |", ["| Model: Mini; Flow: 3 l or so"]),
        ("| Model | Flow |\n|-|-|\n| Mini | 3\\|4 |", ["| Model: Mini; Flow: 3|4"]),
        ("<h1 align=center>Pump</h1>\n\n<!-- hidden -->\n\nIt runs.", ["# Pump", "It runs."]),
        ("**Is there wifi?**\nIn the lobby.", ["# Is there wifi?", "In the lobby."]),
        ("Q: Wifi?\nA: No.", ["# Q: Wifi?", "A: No."]),
        ("Open <file> now.", ["Open <file> now."]),
        ("## Contents\n\n- [Use](#use)\n\n## Use\n\nPress it.", ["# Use", "Press it."]),
    ],
)
def test_markdown_reads_as_it_is_rendered(blocks, source, expected):
    assert blocks(source, "README.md") == expected


def test_markdown_places_count_characters_not_bytes(parsed):
    source = "# Café 😀\r\n\r\nÉtape: **run** `a\r\nb` &amp; wait.\r\n\r\n<p>Très bien.</p>\r\n"
    document = parsed(source, "README.md")
    assert document.source_of("run a b & wait.", source) == "run** `a\r\nb` &amp; wait."
    assert document.source_of("Très bien.", source) == "Très bien."
    assert document.place("wait")["line"] == 4
