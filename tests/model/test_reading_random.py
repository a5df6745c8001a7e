"""Random tables in random dialects, and damaged files."""

import csv
import io
import os
import random
from pathlib import Path

import pytest

from model.data.reading import ReadOptions, parsing, preview_table, read_matching, read_table
from model.errors import InputError

FIXTURES = Path(__file__).parents[1] / "fixtures" / "tables"
ROUNDS = int(os.environ.get("READING_ROUNDS", "120"))
CLASSES = [
    ["0", "1"],
    ["-1", "1"],
    ["1", "2", "3"],
    ["None", "R&D", "雪"],
    ["<=50K", "a, b", 'say "so"'],
    ["no", "é é"],
]


def random_table(chance):
    """The text, and the points and labels in it."""
    separator = chance.choice(",;\t| ")
    decimal = chance.choice(".,")
    classes, dimensions = chance.choice(CLASSES), chance.randint(1, 5)
    count = chance.randint(8, 40)
    points = [
        [round(chance.gauss(0, 3000), chance.choice([1, 2, 6])) for _ in range(dimensions)]
        for _ in range(count)
    ]
    labels = [classes[n % len(classes)] for n in range(count)]
    marks = str.maketrans(
        {".": decimal, ",": chance.choice(["", "", "\xa0", "." if decimal == "," else ","])}
    )
    label_place = chance.choice([0, dimensions])
    rows = [[f"{value:,}".translate(marks) for value in point] for point in points]
    header = [f"size {n}" for n in range(dimensions)]
    for row, label in zip([header, *rows], [chance.choice(["label", "sort"]), *labels], strict=True):
        row.insert(label_place, label)
    if chance.random() < 0.3:
        rows.insert(chance.randrange(count), [chance.choice(["NA", "?"])] * (dimensions + 1))
    if chance.random() < 0.6:
        if chance.random() < 0.3:
            header, rows = ["id", *header], [[str(n), *row] for n, row in enumerate(rows)]
        rows.insert(0, header)
    if separator != " " and chance.random() < 0.2:
        rows = [[*row, ""] for row in rows]
    rows.insert(chance.randrange(count), [])
    text = io.StringIO()
    text.write(chance.choice(["", "", "Measurements\n\n", "# a remark, or two\n\n"]))
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
    return text.getvalue().replace("\n", chance.choice(["\n", "\r\n", "\r"])), points, labels


def test_random_tables_come_back(tmp_path, monkeypatch):
    path = tmp_path / "table.txt"
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        monkeypatch.setattr(parsing, "BLOCK_CHARACTERS", chance.choice([300, 10**6]))
        text, points, labels = random_table(chance)
        path.write_bytes(text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"])))
        dataset = read_table(path).dataset
        assert dataset.points.tolist() == points, f"seed {seed}"
        assert [dataset.class_names[label] for label in dataset.labels] == labels, f"seed {seed}"


@pytest.mark.filterwarnings("error")
def test_damaged_files_give_a_result_or_a_message(tmp_path):
    pieces = [
        b"",
        *(bytes([byte]) for byte in b"\n\r\0\xff\"',;\t #.-e"),
        b"1e999",
        b"9" * 400,
        b"True",
        b"\n\n,,,,,,,,1",
    ]
    originals = [path.read_bytes() for path in sorted(FIXTURES.iterdir())] + [b"1,0,1\n0,1,0\n", b"a\n1\n"]
    like = read_table(FIXTURES / "fruit_numpy.txt").dataset
    path = tmp_path / "damaged"
    outcomes = set()
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        content = bytearray(chance.choice(originals))
        for _ in range(chance.randint(1, 6)):
            start = chance.randint(0, len(content))
            content[start : start + chance.choice([0, 1, 1, 5, 60])] = chance.choice(pieces)
        path.write_bytes(content)
        options = ReadOptions(
            encoding=chance.choice([None, "latin-1", "utf-8"]),
            header=chance.choice([None, None, True, False]),
            separator=chance.choice([None, None, None, ",", " ", "  "]),
            decimal=chance.choice([None, None, ","]),
            features=chance.choice([None, None, ("1",)]),
        )
        try:
            problem = None if len(read_table(path, options).dataset) else "no rows"
        except InputError as error:
            problem = str(error)
        assert preview_table(path, options).problem == problem, f"seed {seed}"
        outcomes.add(problem is None)
        try:
            matched = read_matching(path, like, seed % 2 == 0, options)
        except InputError:
            continue
        assert len(list(matched.cells())) == len(matched.usable), f"seed {seed}"
    assert outcomes == {True, False}
