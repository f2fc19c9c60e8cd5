import pytest

from politigraph.core.errors import InvalidInputError
from politigraph.core.files import decode, new_folder


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_the_same_however_it_was_saved(encoding):
    assert decode("Luján’s “bill”".encode(encoding), "file") == "Luján’s “bill”"


def test_a_binary_file_is_refused():
    with pytest.raises(InvalidInputError, match="not a text file"):
        decode(b"PK\x03\x04\x00\x00", "file")


def test_a_folder_that_is_not_finished_leaves_nothing(tmp_path):
    with pytest.raises(KeyError), new_folder(tmp_path / "run") as draft:
        (draft / "half").touch()
        raise KeyError
    assert list(tmp_path.iterdir()) == []
