"""What the names of columns give away."""

import re

from model.data.reading.spelling import words


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


LABEL_NAMES = _set(
    "label labels class classes target klasse classe clase etiqueta étiquette "
    "класс метка 类别 标签 類別 ラベル クラス"
)
LIKELY_LABEL_NAMES = _set(
    "species variety outcome diagnosis survived cultivar response result decision churn especie espèce"
)
POSSIBLE_LABEL_NAMES = _set(
    "category type kind group cluster status y kategorie gruppe categoria catégorie "
    "pass passed admit admitted accepted approved purchased clicked default exited spam fraud died disease"
)
ROW_NUMBER_NAMES = _set(
    "index idx no nr num number row rowid rownames rownum obs observation serial sno n sample case record "
    "patient subject participant student person customer specimen animal mouse "
    "nummer numéro 编号 序号 番号 번호 номер"
)
_NUMBER_WORDS = _set("no nr number sl s sr code")
_MEASUREMENT = re.compile(r"[a-z]\d*|(feature|feat|var)\d*|time|day|week|month|year|age|hours?|dose")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-:=]+|[kcmµn]?[mgls]|%|°.?|units?|[cds]|continuous|discrete|string|numeric|text", re.I
)
_PREDICTION = re.compile(r"(new )*(predicted|(P|score)\(.*\))", re.S)
HELD_OUT = "held out"
SUMMARY_NAMES = _set("total totals sum mean average avg median summe gesamt 合计 合計")


def label_rank(name: str) -> int:
    """How surely a column of this name is the label, from 0 to 4."""
    parts = words(name)
    whole = "".join(parts)
    if whole in LABEL_NAMES:
        return 4
    if whole in LIKELY_LABEL_NAMES:
        return 3
    if set(parts) & (LABEL_NAMES | LIKELY_LABEL_NAMES):
        return 2
    return int(whole in POSSIBLE_LABEL_NAMES)


def names_an_id(name: str) -> bool:
    """Also true of an index that pandas has saved, once or more: “Unnamed: 0”, “Unnamed: 0.1”."""
    parts = words(name)
    return bool(parts) and (
        parts[-1] in ("id", "uid", "uuid") or parts[0] == "id" or parts[:2] == ["unnamed", "0"]
    )


def names_row_numbers(name: str) -> bool:
    """Also true of “#”, and of no name at all."""
    return set(words(name)) <= ROW_NUMBER_NAMES | _NUMBER_WORDS and not name.isdigit()


def names_a_serial_number(name: str) -> bool:
    """Such as “Student No.” or “Matrikelnummer”; but an atomic number is a measurement."""
    last = (words(name) or [""])[-1]
    return last in ("no", "number", "numéro") or last.endswith(("nr", "nummer"))


def names_a_measurement(name: str) -> bool:
    return bool(_MEASUREMENT.fullmatch("".join(words(name))))


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(text))


def appended_columns(names: tuple[str, ...]) -> int:
    """How many columns at the end are those that an export writes after the label."""
    count = 0
    while count < len(names) - 2 and (
        names[-1 - count] == HELD_OUT or _PREDICTION.fullmatch(names[-1 - count])
    ):
        count += 1
    return count if {HELD_OUT, "predicted"} & set(names[len(names) - count :]) else 0
