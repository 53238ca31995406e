import pytest
from huggingface_hub import constants

from ts_ss_qa.transformers.store import stored


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_ASSETS_CACHE", str(tmp_path))
    return tmp_path / "tsqa"


def test_a_file_is_made_once_and_leaves_no_draft(folder):
    stored("graph", lambda: b"first")
    assert stored("graph", lambda: b"second") == b"first"
    assert [path.name for path in folder.iterdir()] == ["graph"]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"?"])
def test_a_damaged_file_is_made_again(folder, damage):
    stored("graph", lambda: b"first")
    (folder / "graph").write_bytes(damage((folder / "graph").read_bytes()))
    assert stored("graph", lambda: b"second") == b"second"
    assert stored("graph", lambda: b"third") == b"second"


def test_a_folder_that_cannot_be_written_does_not_stop_the_answer(folder):
    folder.write_text("a file in the folder's place")
    assert stored("graph", lambda: b"made") == b"made"
