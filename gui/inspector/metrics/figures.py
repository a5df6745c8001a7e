"""Sets the confusion matrix, the table of shares and the ROC chart on a galley."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gui.drawing import draw_lines
from gui.inspector.sheet.galley import Galley, Spot, lettering
from gui.theme import mixed
from model.explanation.sheet import Cell, Entry, Look, Note, Options, class_tag, table, words
from model.metrics import Metrics, mean_of_defined
from model.wording import chance, counted, number, percent


@dataclass(frozen=True)
class ConfusionCell:
    truth: int
    answer: int


@dataclass(frozen=True)
class CurveArea:
    """Dragging here moves the threshold along this class's curve."""

    label: int


@dataclass(frozen=True)
class HeldOut:
    wanted: bool


def set_metrics(galley: Galley, metrics: Metrics, height: float, selected: ConfusionCell | None) -> None:
    """`height` is what can be seen at once, which the chart fills if it can."""
    dataset, unit, classes = metrics.predictor.problem.dataset, galley.unit, metrics.predictor.classes
    is_held_out = bool(dataset.held_out[metrics.rows[0]])
    right = f"{np.trace(metrics.confusion):,} of {len(metrics.rows):,} right, {percent(metrics.accuracy)}"
    sets = {"training": False, "held out": True} if dataset.testing.any() else {}
    galley.bottom += 6
    galley.add(
        [Options(right, [Cell(words(t), HeldOut(on), chosen=on == is_held_out) for t, on in sets.items()])]
    )
    _matrix(galley, metrics, selected)
    _shares(galley, metrics)
    if not metrics.curves:
        galley.add([Note("A ROC curve needs points of two classes among these rows.")])
    elif len(classes) == 2:
        ((positive, curve),) = metrics.curves.items()
        cells = [
            Cell(class_tag(dataset, k), Look("focus_class", k), chosen=k == positive)
            for k in classes.tolist()
        ]
        galley.add([Options(f"ROC, area {number(curve.area)}, for", cells)])
    else:
        galley.add([Options("ROC, each class against the rest", [])])
    if metrics.curves:
        # The chart of two classes has figures beside it.
        widest = max(galley.room - (165 if len(classes) == 2 else 50) * unit, 120 * unit)
        left_over = height - galley.bottom - 36 * unit
        _chart(galley, metrics, min(left_over if left_over > 100 * unit else 190 * unit, widest))
    if metrics.predictor.is_shifted and not galley.controls:
        name = metrics.predictor.problem.class_names[1]
        galley.add([Note(f"Threshold: P({name}) > {chance(metrics.predictor.threshold)}")])


def _matrix(galley: Galley, metrics: Metrics, selected: ConfusionCell | None) -> None:
    theme, unit, labels = galley.theme, galley.unit, metrics.labels.tolist()
    dataset = metrics.predictor.problem.dataset
    tags = [class_tag(dataset, label) for label in labels]
    corner = words("true \\ answer") if len(labels) <= 7 else words("true")
    names = max(galley.small.width(corner), *map(galley.body.width, tags))
    names = min(names + 8 * unit, (0.32 if len(labels) <= 7 else 0.27) * galley.room)
    width = (galley.room - names) / len(labels)
    height = min(24 * unit, max(width, 6))
    letters = galley.body if width > 40 * unit else lettering(theme, 10)
    has_markers = width >= 11 * unit

    def cell(line: QRectF, column: int) -> QRectF:
        return QRectF(line.left() + names + column * width, line.top(), width, line.height())

    line = galley.line(19 * unit)
    galley.write(corner, QRectF(line.left(), line.top(), names, line.height()), galley.small, theme.muted)
    for column, tag in enumerate(tags if has_markers else []):
        galley.write(
            tag if width > 44 * unit else tag[:1], cell(line, column), galley.small, theme.muted, 0.5
        )
    for truth, tag, counts, shares in zip(
        labels, tags, metrics.confusion.tolist(), metrics.row_shares, strict=True
    ):
        line = galley.line(height)
        if has_markers:
            galley.write(tag, QRectF(line.left(), line.top(), names - 4, height), galley.body, theme.ink)
        for column, (answer, count) in enumerate(zip(labels, counts, strict=True)):
            box, place = cell(line, column).adjusted(1, 1, -1, -1), ConfusionCell(truth, answer)
            if place == selected:
                galley.patch(box.adjusted(-1, -1, 1, 1), theme.accent, 4)
                box.adjust(1, 1, -1, -1)
            # A cell has the colour that its points have under them on the canvas: that of the answer.
            shade = theme.shade(dataset.class_styles[answer], 0.25 + 0.9 * shares[column])
            galley.patch(box, shade if count else mixed(QColor(theme.paper), QColor(theme.panel), 0.7), 3)
            text = words(f"{count:,}" if width > 40 * unit else str(count))
            if letters.width(text) <= box.width() and (count or len(labels) <= 7):
                galley.write(text, box, letters, theme.ink if count else theme.muted, 0.5)
            if count:
                true_name, name = dataset.class_names[truth], dataset.class_names[answer]
                tip = f"{counted(count, 'point')} of “{true_name}” taken for “{name}”. Click to select."
                galley.spots.append(Spot(box, place, tip=tip))
    galley.bottom += 4 * unit


def _shares(galley: Galley, metrics: Metrics) -> None:
    dataset = metrics.predictor.problem.dataset
    columns = {"precision": metrics.precision, "recall": metrics.recall, "F1": metrics.f1}
    if is_many := len(metrics.predictor.classes) > 2:
        columns["ROC area"] = metrics.areas
    rows: list[list[Entry]] = [
        [class_tag(dataset, label), *(_written(shares[place]) for shares in columns.values())]
        for place, label in enumerate(metrics.labels)
    ]
    if is_many:
        rows.append(["mean", *(_written(mean_of_defined(shares)) for shares in columns.values())])
    galley.add([table(["", *columns], rows, has_total=is_many)])


def _written(share: float) -> str:
    return "–" if np.isnan(share) else f"{share:.4f}"


def _chart(galley: Galley, metrics: Metrics, side: float) -> None:
    theme, unit, small = galley.theme, galley.unit, galley.small
    styles = metrics.predictor.problem.dataset.class_styles
    is_single = len(metrics.predictor.classes) == 2
    left = galley.left + 34 * unit if is_single else galley.left + (galley.room - side + 34 * unit) / 2
    box = QRectF(round(left) + 0.5, round(galley.bottom + 4 * unit) + 0.5, round(side), round(side))
    galley.bottom = box.bottom() + 26 * unit

    def paint(painter: QPainter) -> None:
        origin, size = np.array(box.bottomLeft().toTuple()), np.array([box.width(), -box.height()])
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(theme.pen(theme.rule))
        painter.drawRect(box)
        painter.setPen(theme.pen(theme.rule, 1, Qt.PenStyle.DashLine))
        painter.drawLine(box.bottomLeft(), box.topRight())
        for label, curve in metrics.curves.items():
            pixels = origin + size * np.column_stack([curve.false_rates, curve.true_rates])
            draw_lines(painter, pixels, theme.pen(theme.class_colour(styles[label]), 1.8))
        for label in metrics.curves:
            painter.setPen(theme.pen(theme.ink if is_single else theme.paper, 1.5 if is_single else 1))
            painter.setBrush(theme.class_colour(styles[label]))
            radius = (5 if is_single else 3.5) * unit
            painter.drawEllipse(QPointF(*(origin + size * metrics.operating_point(label))), radius, radius)
        for tick, x, y in ("0", box.left(), box.bottom()), ("1", box.right(), box.top()):
            small.draw(painter, words(tick), x - 3 * unit, box.bottom() + 11 * unit, theme.muted)
            small.draw(painter, words(tick), box.left() - 14 * unit, y, theme.muted)
        across, up = words("false positive rate"), words("true positive rate")
        small.draw(
            painter, across, box.center().x() - small.width(across) / 2, box.bottom() + 13 * unit, theme.muted
        )
        painter.save()
        painter.translate(box.left() - 24 * unit, box.center().y())
        painter.rotate(-90)
        small.draw(painter, up, -small.width(up) / 2, 0, theme.muted)
        painter.restore()

    galley.put(box.adjusted(0, -8, 0, 26 * unit), paint)
    if is_single:
        _beside_chart(galley, metrics, box)


def _beside_chart(galley: Galley, metrics: Metrics, box: QRectF) -> None:
    (label,) = metrics.curves
    false_rate, true_rate = metrics.operating_point(label)
    can_drag = metrics.predictor.has_threshold
    if can_drag:
        galley.spots.append(Spot(box, CurveArea(label), tip="Drag along the curve to move the threshold."))
    margins, galley.left, galley.bottom = (
        (galley.left, galley.bottom),
        box.right() + 16 * galley.unit,
        box.top(),
    )
    if galley.room > 110 * galley.unit:
        galley.add([table([], [("true pos.", _written(true_rate)), ("false pos.", _written(false_rate))])])
        hint = (
            "Drag the dot to move the threshold."
            if can_drag
            else "This model has scores and no probabilities."
        )
        galley.add([Note(hint, is_hint=can_drag)])
    galley.left, galley.bottom = margins
