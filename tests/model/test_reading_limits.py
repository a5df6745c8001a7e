"""Big tables are refused early, previewed from the top, and can be cancelled."""

import openpyxl
import pytest

from model import limits
from model.data.reading import ReadOptions, parsing, preview_table, read_table
from model.errors import InputError
from model.interruption import Cancelled, supervised


@pytest.fixture
def nothing_parsed(monkeypatch):
    monkeypatch.setattr(parsing, "_parse_block", lambda *_: pytest.fail("Parsed a table that is too big."))


def test_a_file_past_the_limit(tmp_path, nothing_parsed):
    path = tmp_path / "huge.csv"
    with path.open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(InputError, match="bytes; the limit is 1,000,000,000"):
        read_table(path)


def test_too_many_rows(nothing_parsed):
    with pytest.raises(InputError, match="5,000,001 rows; the limit is 5,000,000"):
        read_table("u,label\n" + "1,a\n" * (limits.ROWS + 1))


def test_too_many_cells(monkeypatch, nothing_parsed):
    monkeypatch.setattr(limits, "CELLS", 299)
    with pytest.raises(InputError, match="300 cells"):
        read_table("1,2,3,a\n" * 100)


def test_too_many_features(nothing_parsed):
    with pytest.raises(InputError, match="3,000 features; the limit is 2,000"):
        read_table(("1.5," * 3000 + "a\n") * 3)


def test_blank_lines_and_the_header_are_not_rows(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 10)
    assert len(read_table("u,label\n" + "1,a\n\n,\n" * 10).dataset) == 10


@pytest.mark.parametrize("prefix", ["", "c"])
def test_too_many_classes(prefix):
    def table(classes):
        return "u,label\n" + "".join(f"{n}.5,{prefix}{n % classes}\n" for n in range(200))

    assert len(read_table(table(50)).dataset.class_names) == 50
    with pytest.raises(InputError, match="limit is 50"):
        read_table(table(51))


def test_a_text_feature_with_too_many_values():
    with pytest.raises(InputError, match="2,001 features"):
        read_table(
            "name,label\n" + "".join(f"n{n},a\n" for n in range(2001)), ReadOptions(features=("name",))
        )


def test_a_sheet_with_a_cell_in_its_far_corner(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ1000000"] = 1
    book.save(tmp_path / "corner.xlsx")
    with pytest.raises(InputError, match="cells; the limit"):
        read_table(tmp_path / "corner.xlsx")


def test_a_preview_reads_only_the_top(tmp_path):
    path = tmp_path / "big.csv"
    with path.open("wb") as file:
        file.write(b"u,v,label\n" + b"1.5,2.25,a\n3.5,4.25,b\n" * 100_000)
        file.truncate(limits.FILE_BYTES)
    preview = preview_table(path)
    assert (preview.problem, preview.notes, preview.rows[1]) == (None, (), ("3.5", "4.25", "b"))
    assert preview.options.features == ("u", "v")


def test_progress_and_cancelling(monkeypatch):
    monkeypatch.setattr(parsing, "BLOCK_CHARACTERS", 1000)
    text = "1.5,a\n2.5,b\n" * 3000
    shares = []
    with supervised(shares.append):
        read_table(text)
    shares = [share for share in shares if share is not None]
    assert shares == sorted(shares)
    assert len(set(shares)) > 3

    def cancel(share):
        if share and share > 0.3:
            raise Cancelled

    with supervised(cancel), pytest.raises(Cancelled):
        read_table(text)
