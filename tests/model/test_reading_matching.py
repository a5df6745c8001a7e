"""Test files, files to predict, and the program's own exports."""

import pytest

from model.data.dataset import UNLABELLED
from model.data.reading import ReadOptions, read_matching, read_table, with_test_file
from model.errors import InputError

TRAINING = "u,v,island,kind\n1.5,2,Dream,a\n2.5,3,Biscoe,a\n3.5,7,Dream,b\n4.5,9,Biscoe,b"


@pytest.fixture
def dataset():
    return read_table(TRAINING).dataset


@pytest.mark.parametrize(
    "text",
    [
        "Kind,V,extra,u\nB,6,0,5\na,8,0,7",
        "5,6,b\n7,8,a",
        "b,5,6\na,7,8",
        "5,6,Dream,b\n7,8,Dream,a",
        "u,v,kind_a,kind_b\n5,6,0,1\n7,8,1,0",
    ],
)
def test_a_test_file_is_matched_and_held_out(dataset, text):
    both = with_test_file(dataset, text)
    assert both.points[both.held_out].tolist() == [[5, 6], [7, 8]]
    assert both.labels[both.held_out].tolist() == [1, 0]
    assert both.scale is dataset.scale


def test_new_classes_and_gaps_in_a_test_file(dataset):
    both = with_test_file(dataset, "u,v,kind\n5,6,C\n7,8,a\n9,,a")
    assert (both.class_names, both.class_styles) == (("a", "b", "C"), (0, 1, 2))
    assert both.labels[4:].tolist() == [2, 0]
    assert "“C”" in both.source.notes[-1]
    assert "line 4" in both.source.notes[-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("u,kind\n1,a", "lacks the column “v”"),
        ("u,v\n1,2", "no label"),
        ("u,v,kind\n1,2,z", "None of"),
        ("1,2,3,4,a", "cannot be matched"),
    ],
)
def test_test_files_that_do_not_fit(dataset, text, cause):
    with pytest.raises(InputError, match=f"Test file: .*{cause}"):
        with_test_file(dataset, text)


def test_headerless_files_match_with_or_without_their_label():
    like = read_table("a,1.5,2\na,2.5,3\nb,3.5,7\nb,4.5,9").dataset
    for text in ("b,5,6", "5,6", "u,v\n5,6"):
        assert read_matching(text, like, False).points.tolist() == [[5, 6]]


@pytest.mark.parametrize("text", ["island,u\ndream,5\nTorgersen,6", "5,dream\n6,Torgersen"])
def test_text_features_are_coded_as_in_training(text):
    like = read_table(TRAINING, ReadOptions(features=("u", "island"))).dataset
    matched = read_matching(text, like, False)
    assert matched.points.tolist() == [[5, 0, 1], [6, 0, 0]]
    assert "Torgersen" in matched.notes[-1]


def test_predicting_keeps_every_row_as_written(dataset):
    matched = read_matching('name;u;v\n007;1,50;2\n\n# no row\n"b\nc";?;3\nd;4;5\ne', dataset, False)
    assert list(matched.cells()) == [["007", "1,50", "2"], ["b\nc", "?", "3"], ["d", "4", "5"], ["e", "", ""]]
    assert matched.usable.tolist() == [True, False, True, False]
    assert matched.points.tolist() == [[1.5, 2], [4, 5]]
    assert (matched.labels == UNLABELLED).all()


@pytest.mark.parametrize("names", [("NA", "=1+1"), ("007", "1.50"), ("?", "'-x"), ("1", "0")])
@pytest.mark.parametrize("split", [True, False])
def test_an_export_comes_back_unchanged(tmp_path, names, split):
    first, second = (f"'{name}" if name[0] in "='" else name for name in names)
    rows = [
        ["'+u", "class", "kind", "held out", "predicted", f"P({names[0]})", f"P({names[1]})"],
        ["0.30000000000000004", "1.0", first, "no", first, "0.9", "0.1"],
        ["1e-07", "2.0", second, "yes", first, "0.6", "0.4"],
        ["-3.0", "1.0", "", "no", first, "0.6", "0.4"],
    ]
    path = tmp_path / "points.csv"
    path.write_text(
        "".join(",".join(row if split else row[:3] + row[4:]) + "\n" for row in rows), "utf-8-sig"
    )
    dataset = read_table(path).dataset
    assert (dataset.feature_names, dataset.label_name, dataset.class_names) == (
        ("+u", "class"),
        "kind",
        names,
    )
    assert dataset.points.tolist() == [[0.1 + 0.2, 1], [1e-7, 2], [-3, 1]]
    assert dataset.labels.tolist() == [0, 1, UNLABELLED]
    assert dataset.held_out.tolist() == [False, split, False]
    assert dataset.source.notes == ()
