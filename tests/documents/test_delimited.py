import pytest

from ts_ss_qa.errors import TsqaError

ROWS = ["| Model: Mini; Price: 4,50", "| Model: Maxi; Price: 9,90"]


@pytest.mark.parametrize(
    "source",
    [
        'Model,Price\nMini,"4,50"\nMaxi,"9,90"',
        "Model;Price\r\nMini;4,50\r\n\r\n;\r\nMaxi;9,90\r\n",
        "Model\tPrice\nMini\t4,50\nMaxi\t9,90\n",
        "sep=;\nModel;Price\nMini;4,50\nMaxi;9,90\n",
        'Model , Price,\nMini, "4,50",\nMaxi, "9,90",\n',
    ],
)
def test_a_row_carries_its_column_names_however_it_was_saved(blocks, source):
    assert blocks(source, "prices.csv") == ROWS


def test_a_title_above_the_header_names_no_column(blocks):
    assert blocks("Our pumps;\n\nModel;Price\nMini;4,50\nMaxi;9,90", "prices.csv") == ["| Our pumps", *ROWS]


def test_merged_cells_above_the_header_name_no_column(blocks):
    source = "Pump,Cost,\nModel,Net,Gross\nMini,40,48"
    assert blocks(source, "prices.csv") == ["| Pump; Cost", "| Model: Mini; Net: 40; Gross: 48"]


def test_a_first_row_of_data_is_kept(blocks):
    assert blocks("Mini,40\nMaxi,90", "prices.csv") == ["| Mini; 40", "| Maxi; 90"]


def test_a_row_is_placed_from_its_first_cell_to_its_last(parsed):
    source = 'Model,Remark\nMini,"say ""hi""\nand go"\nMaxi,Model\n'
    document = parsed(source, "prices.csv")
    assert document.source_of('Model: Mini; Remark: say "hi" and go', source) == 'Mini,"say ""hi""\nand go'
    assert document.place("Model: Maxi")["line"] == 4


def test_a_quote_that_is_never_closed_is_named(blocks):
    with pytest.raises(TsqaError, match=r"prices\.csv: not valid CSV after line 2.*never closed"):
        blocks('a,b\n1,2\n3,"' + "4,5\n" * 50_000, "prices.csv")
