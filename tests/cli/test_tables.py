import pytest

from ts_ss_qa.cli.terminal import console
from ts_ss_qa.cli.views import tables


@pytest.fixture
def narrow(monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    monkeypatch.setattr(tables, "console", console.__wrapped__)


def test_figures_that_do_not_fit_go_on_below_with_their_names(narrow, capsys):
    tables.show_figures(("Method", "Accuracy", "Log loss", "Seconds"), [("manhattan", "0.876", "0.294", "0.9")])
    assert [line.split() for line in capsys.readouterr().out.splitlines()] == [
        ["Method", "Accuracy", "Log", "loss"],
        ["manhattan", "0.876", "0.294"],
        [],
        ["Method", "Seconds"],
        ["manhattan", "0.9"],
    ]


@pytest.mark.parametrize(("on_terminal", "gap"), [(True, "\n     "), (False, " ")])
def test_a_long_line_hangs_from_its_lead_on_a_terminal_only(narrow, monkeypatch, on_terminal, gap):
    monkeypatch.setattr("sys.stdout.isatty", lambda: on_terminal)
    assert tables.fill("How do I reset my lost password?", "97%  ") == f"97%  How do I reset my lost{gap}password?"
