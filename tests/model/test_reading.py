"""Tables of every kind give the numbers that a person reads in them."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from model.data.dataset import UNLABELLED
from model.data.reading import AmbiguousTableError, Kind, ReadOptions, Role, preview_table, read_table
from model.errors import InputError

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
POINTS = [[9.5, 278], [11.2, 298], [15.5, 1250], [16.25, 1300]]
BODY = "9.5,278,a\n11.2,298,a\n15.5,1250,b\n16.25,1300,b\n"
CLEAN = "d,w,fruit\n" + BODY


def read(text, **options):
    return read_table(text, ReadOptions(**options)).dataset


def said(dataset):
    return " ".join(dataset.source.notes)


def table_of(header, row, count=24):
    return "\n".join([header] * bool(header) + [row(n) for n in range(count)])


@pytest.mark.parametrize("path", sorted((FIXTURES / "tables").iterdir()), ids=lambda path: path.name)
def test_each_form_of_the_fruit_table(path):
    dataset = read(path)
    assert dataset.points.tolist() == POINTS
    assert dataset.labels.tolist() == [0, 0, 1, 1]
    assert dataset.source.skipped_rows == 1


@pytest.mark.parametrize(
    "path",
    [
        *sorted((FIXTURES / "hard").glob("*.csv")),
        *(
            ROOT / "resources/samples" / f"{n}.csv"
            for n in ("xor", "blue_pink", "thirteen", "snow_rain", "zoo")
        ),
    ],
    ids=lambda path: path.name,
)
@pytest.mark.parametrize("header", [True, False])
def test_tiny_tables_keep_every_feature(path, header):
    expected = pd.read_csv(path).dropna()
    table = read_table(path if header else path.read_text().split("\n", 1)[1])
    assert table.dataset.points.tolist() == expected.iloc[:, :-1].select_dtypes("number").to_numpy().tolist()
    assert table.dataset.labels.tolist() == pd.factorize(expected.iloc[:, -1], sort=True)[0].tolist()
    assert not (header and table.doubts)


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "Fruit of 2026\n" + BODY,
        "Fruit, weighed\n\n" + BODY,
        "Fruit,,\nRows:,4,\n,,\n" + CLEAN,
        "Size,Size,Kind\n" + CLEAN,
        "d,w,fruit\ncm,g,-\n" + BODY,
        "d,w,fruit,,\n" + BODY.replace("\n", ",,\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        '# a "remark, and more\n' + CLEAN.replace("a\n15", "a\n#12,13,a\n15"),
        "0,1,2\n" + BODY,
        "2019,2020,kind\n" + BODY,
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ",\t"),
        CLEAN.replace(",", "\t").replace("278\t", "278\t\t"),
        CLEAN.replace(",", " ").replace(".", ","),
        "fruit size   fruit weight   its kind\n" + BODY.replace(",", "   ").replace("b", "big b"),
        CLEAN.replace("1250", '"1,250"').replace("1300", "1 300"),
        CLEAN.replace("9.5", '"9,5"'),
        CLEAN.replace("9.5", "９．５").replace("278", "2.78E+02"),
        "\n".join(f"{line[-1]},{line[:-2]}" for line in BODY.splitlines()),
        ",d,w,fruit\n" + "".join(f"{n},{line}\n" for n, line in enumerate(BODY.splitlines())),
        "#,d,w,fruit\n" + "".join(f"{n + 1},{line}\n" for n, line in enumerate(BODY.splitlines())),
        "tag,d,w,fruit\n" + "".join(f"#t{n},{line}\n" for n, line in enumerate(BODY.splitlines())),
        "d,w,fruit,note\n" + BODY.replace("\n", ',"two\nlines"\n'),
        CLEAN + "52.45,3126,Total\n",
        CLEAN + "Source: our class\n",
    ],
)
def test_untidy_tables(text):
    dataset = read(text)
    assert dataset.points.tolist() == POINTS
    assert dataset.labels.tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "gbk"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "t.csv"
    path.write_text(table_of("密度,含糖率,好瓜", lambda n: f"{n}.5,{n % 7}.25,{'是否'[n % 2]}"), encoding)
    table = read_table(path)
    assert (table.dataset.feature_names, table.dataset.class_names) == (("密度", "含糖率"), ("否", "是"))
    assert any(table.options.encoding in doubt for doubt in table.doubts) == (encoding == "gbk")


def test_an_accent_late_in_the_file_and_a_named_encoding(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text(CLEAN + BODY * 50_000 + "1,2,é\n", "utf-8")
    assert read(path).class_names == ("a", "b", "é")
    assert read_table(path, preview_table(path).options).dataset.class_names == ("a", "b", "é")
    path.write_text(CLEAN + "1,2,é\n", "cp850")
    assert read(path, encoding="cp850").class_names == ("a", "b", "é")
    for wrong in ("utf-8", "klingon", "hex"):
        with pytest.raises(InputError, match="encoding"):
            read(path, encoding=wrong)


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_workbooks(tmp_path, suffix):
    path = tmp_path / f"book.{suffix}"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"About": ["Fruit"]}).to_excel(book, sheet_name="About", index=False)
        fruit = pd.DataFrame(POINTS, columns=["d", "w"]).assign(fruit=list("aabb"))
        fruit.to_excel(book, sheet_name="Fruit", startrow=2, startcol=1)
        other = pd.DataFrame({"u": [1.234, 870, 2.345, 5], "label": [1, 1, 2, 2]})
        other.to_excel(book, sheet_name="Other", index=False)
    table = read_table(path)
    assert table.dataset.points.tolist() == POINTS
    assert (table.sheets, table.options.sheet) == (("About", "Fruit", "Other"), "Fruit")
    assert "Other" in table.doubts[0]
    assert read(path, sheet="3", decimal=",").points.tolist() == [[1.234], [870], [2.345], [5]]
    assert read(path, sheet="other").points.tolist() == [[1.234], [870], [2.345], [5]]
    preview = preview_table(path, ReadOptions(sheet="Nope"))
    assert "no sheet" in preview.problem
    assert preview.sheets == table.sheets


@pytest.mark.parametrize(
    ("labels", "classes", "counts"),
    [
        (["Cat", " cat", "Cat ", "dog"], ("Cat", "dog"), [3, 1]),
        (["1", "1.0", "10", "2"], ("1", "2", "10"), [2, 1, 1]),
        (["None", "Mild", "None", "NA"], ("Mild", "None"), [1, 2]),
        (["1", "2", "1", "None"], ("1", "2", "None"), [2, 1, 1]),
        (["NA", "EU", "AS", "?"], ("AS", "EU", "NA"), [1, 1, 1]),
        (["<=50K", ">50K", "<=50K.", "'=1+1"], ("<=50K", "=1+1", ">50K"), [2, 1, 1]),
        (["True", "False", "TRUE", ""], ("False", "True"), [1, 2]),
        (["+", "-", "+", "-"], ("+", "-"), [2, 2]),
        (["0.5", "1.5", "0.5", "1.5"], ("0.5", "1.5"), [2, 2]),
    ],
)
def test_class_names(labels, classes, counts):
    dataset = read(table_of("u,label", lambda n: f"{n}.5,{labels[n]}", 4))
    assert (dataset.class_names, dataset.class_counts.tolist()) == (classes, counts)


@pytest.mark.parametrize(
    ("header", "row", "label", "features"),
    [
        ("", lambda n: f"{n % 3 + 1},{n}.5,{n * 37}", "column 1", ("column 2", "column 3")),
        ("Id,u,Species", lambda n: f"{n + 7},{n}.5,{'ab'[n % 2]}", "Species", ("u",)),
        ("", lambda n: f"{n + 1},{n}.5,{n}.25,{n % 2}", "column 4", ("column 2", "column 3")),
        ("x1,x2,y", lambda n: f"{n},{n % 5},{n % 2}", "y", ("x1", "x2")),
        ("y,u,v", lambda n: f"{n % 2},{n}.5,{n % 3}", "y", ("u", "v")),
        (
            "PassengerId,Survived,Pclass,Sex",
            lambda n: f"{n},{n % 2},{n % 3},{'mf'[n % 2]}",
            "Survived",
            ("Pclass",),
        ),
        ("sex,age,ill", lambda n: f"{'mf'[n % 2]},{n + 30},{n // 12}", "ill", ("age",)),
        ("u,is_a,is_b", lambda n: f"{n}.5,{n % 2},{1 - n % 2}", "class", ("u",)),
        ("u,kind_a,kind_b", lambda n: f"{n}.5,{n % 2 == 0},{n % 2 == 1}", "kind", ("u",)),
    ],
)
def test_guessing_the_label(header, row, label, features):
    dataset = read(table_of(header, row))
    assert (dataset.label_name, dataset.feature_names) == (label, features)


def test_one_of_k_labels():
    dataset = read(
        table_of("u,is_cat,is_dog,is_ant", lambda n: f"{n}.5," + ["1,0,0", "0,1,0", "0,0,1"][n % 3])
    )
    assert [dataset.class_names[label] for label in dataset.labels[:3]] == ["cat", "dog", "ant"]


@pytest.mark.parametrize("text", ["x,y\n1,2\n3,5\n4,9\n7,1", "1.5,2.5\n3,4.5", "x,y,label\n1,2,\n3,4,"])
def test_two_columns_without_a_label(text):
    dataset = read(text)
    assert (dataset.dimensions, dataset.class_names) == (2, ("A", "B"))
    assert (dataset.labels == UNLABELLED).all()


def test_a_label_that_only_some_rows_have():
    table = read_table(table_of("u,v,fruit", lambda n: f"{n}.5,{n}.25,{'ab'[n % 2] if n < 6 else ''}"))
    assert table.dataset.class_counts.tolist() == [3, 3]
    assert "18 rows" in table.doubts[0]


def test_choosing_columns():
    text = "island,mass,kind\nDream,3.5,a\nBiscoe,4,b\ndream,5,a\n,6,b"
    assert "“island”: text" in said(read(text))
    table = read_table(text, ReadOptions(features=("1", "MASS")))
    assert table.dataset.feature_names == ("island=Biscoe", "island=Dream", "mass")
    assert table.dataset.points.tolist() == [[0, 1, 3.5], [1, 0, 4], [0, 1, 5]]
    assert [(c.kind, c.role) for c in table.columns][::2] == [
        (Kind.TEXT, Role.FEATURE),
        (Kind.TEXT, Role.LABEL),
    ]
    assert read(text, label="island").class_names == ("Biscoe", "Dream")
    assert (read(text, label_columns=()).labels == UNLABELLED).all()


def test_rows_left_out_are_named_with_their_reasons():
    dataset = read(CLEAN + "\n1,5,2,a\n1,oops,a\n?,?,\n1e200,2,a\n1,2,\n1,2,3,4,5,6,a\n" + BODY * 3)
    assert (len(dataset), dataset.source.skipped_rows) == (16, 6)
    for reason in ("3 columns (lines 7 and 12)", "“oops” (line 8)", "“d” (line 9)", "(line 10)", "(line 11)"):
        assert reason in said(dataset)


def test_negative_numbers_in_any_style():
    assert read("u,label\n(1.5),a\n2.5-,a\n−3,b\n-$4,b\n5,b\n6,b").points.ravel().tolist() == [
        -1.5,
        -2.5,
        -3,
        5,
        6,
    ]


@pytest.mark.parametrize(("value", "separator"), [("1.234", ";"), ("1,234", ";"), ("1,234", "\t")])
def test_a_number_with_two_readings(value, separator):
    text = f"u{separator}label\n870{separator}a\n{value}{separator}b\n"
    with pytest.raises(AmbiguousTableError, match=f"Line 3: “{value}”.*--decimal"):
        read(text)
    assert read(text, decimal=value[1]).points[1, 0] == 1.234
    assert read(text, decimal={".": ",", ",": "."}[value[1]]).points[1, 0] == 1234
    preview = preview_table(text)
    assert "Line 3" in preview.problem
    assert preview.rows == (("870", "a"), (value, "b"))


def test_decimal_commas_that_start_late():
    top = "u;label\n" + "1;a\n" * 20_000
    assert read(top + "2,5;b").points[-1, 0] == 2.5
    with pytest.raises(AmbiguousTableError, match="Line 20002"):
        read(top + "2,500;b")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"x,y,label\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        (b"PK\x03\x04 cut short", "workbook"),
        (b'[{"x": 1, "y": 2}]', "JSON"),
        (b"name,kind\nann,a\nbob,b\n", "no column of numbers"),
        (b"u,v,w\n1.5,2,3.1\n2,3,4.7\n5,1,0.2\n", "“w” is continuous"),
        (b'"u,v,label"\n"1,2,a"\n"3,4,b"\n', "all one cell"),
        (b"u,target\n1.5,3.1\n2,4.7\n5,0.2\n", "“target” is continuous"),
        (b"u,v,label\n1,5,2,5,a\n3,5,4,5,b\n", "names 3 columns"),
        (b'u,v,label\n1,2,"a\n3,4,b\n5,6,"b"\n', "Line 2 opens a quotation mark"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, cause):
    path = tmp_path / "t.csv"
    path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read(path)
    assert cause in preview_table(path).problem


def test_paths_and_options_that_lead_nowhere(tmp_path):
    for source, options, cause in [
        (tmp_path, {}, "folder"),
        (tmp_path / "gone.csv", {}, "no file"),
        (CLEAN, {"label": "9"}, "no column “9”"),
        (CLEAN, {"label": "d", "features": ("d",)}, "both"),
        (CLEAN, {"separator": "ab"}, "cannot separate"),
        (CLEAN, {"decimal": "x"}, "decimal mark"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(source, **options)


def test_the_header_can_be_told():
    text = "5,7,1\n1,2,0\n3,4,1\n5,6,0\n7,7,1"
    assert (len(read(text)), read(text, header=True).feature_names) == (5, ("5", "7"))
    assert read(CLEAN, header=False).feature_names == ("column 1", "column 2")


def test_numbers_are_read_to_the_last_digit():
    random = np.random.default_rng(0)
    values = (random.normal(size=3000) * 10.0 ** random.integers(-30, 30, 3000)).tolist()
    assert read(table_of("u,label", lambda n: f"{values[n]!r},a", 3000)).points.ravel().tolist() == values


def test_importing_the_reader_leaves_pandas_alone():
    code = "import sys, model.data.reading; sys.exit(bool({'pandas', 'chardet'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize("name", ["Matrikel-Nr.", "Kundennummer", "Student number"])
def test_named_serial_numbers_are_no_feature(name):
    dataset = read(table_of(f"{name},w,class", lambda n: f"{40210 + 3 * n},{n % 7}.5,{'ab'[n % 2]}"))
    assert dataset.feature_names == ("w",)
    assert name in said(dataset)


@pytest.mark.parametrize(("usual", "bare"), [("1.5K", "850"), ("$1.5M", "850"), ("1.5%", "0.45")])
def test_a_bare_number_is_not_read_on_the_scale_of_a_multiplier(usual, bare):
    dataset = read(table_of("size,label", lambda n: f"{({3: bare, 4: 0}).get(n, usual)},{n % 2}"))
    assert sorted(dataset.points[:, 0]) == [0] + [1.5] * 22
    assert f"such as “{bare}” (line 5)" in said(dataset)


@pytest.mark.parametrize(("step", "is_mentioned"), [(0.5, True), (-40, False)])
def test_a_number_that_may_stand_for_a_missing_value_is_mentioned(step, is_mentioned):
    dataset = read(table_of("height,label", lambda n: f"{n * step if n else -999},{n % 2}"))
    assert dataset.points[0, 0] == -999
    assert ("-999 in “height”" in said(dataset)) == is_mentioned


def test_a_column_of_codes_costs_no_rows():
    dataset = read(
        table_of("age,ticket,label", lambda n: f"{n}.5,{'PC ' * (n % 4 == 1)}{900 + n},{n % 2}", 60)
    )
    assert (dataset.feature_names, len(dataset.points)) == (("age",), 60)
    assert "“ticket”: numbers mixed with words" in said(dataset)


@pytest.mark.parametrize("names", ["Student", "Unnamed: 0.1,Unnamed: 0"])
def test_numbered_subjects_and_saved_indices_are_no_features(names):
    copies = names.count(",") + 1
    dataset = read(table_of(f"{names},hours,label", lambda n: f"{500 + 3 * n}," * copies + f"{n}.5,{n % 2}"))
    assert dataset.feature_names == ("hours",)


def test_an_outcome_is_preferred_to_the_last_column_and_the_choice_is_asked_about():
    table = read_table(table_of("hours,passed,gender", lambda n: f"{n}.5,{n % 2},{'MF'[n // 12]}"))
    assert table.dataset.label_name == "passed"
    assert "“gender” could be one too" in table.doubts[0]


def test_an_empty_column_of_species_gives_points_to_paint():
    dataset = read(table_of("length,depth,mass,species", lambda n: f"{n}.5,{n}.1,{n * 70},"))
    assert (dataset.label_name, len(dataset.feature_names)) == ("species", 3)
    assert set(dataset.labels) == {UNLABELLED}
