"""All that a layer or a tool needs to know about the picture."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from gui.theme import Theme
from model.arrays import Floats, Ints
from model.data.dataset import Dataset
from model.frame import Frame, Moment
from model.plane import Plane, focus_label
from model.predictor import Predictor
from model.view import View
from model.viewport import Viewport


@dataclass(frozen=True, eq=False)
class Scene:
    frame: Frame
    plane: Plane
    viewport: Viewport
    theme: Theme
    selection: Ints
    # Device pixels to a pixel.
    ratio: float = 1.0
    # For a file: finish everything now, and leave out what belongs to the pointer.
    exporting: bool = False
    # For SVG and PDF: draw shapes, not cached pixels.
    vector: bool = False

    @property
    def dataset(self) -> Dataset:
        return self.frame.dataset

    @property
    def view(self) -> View:
        return self.frame.view

    @property
    def moment(self) -> Moment | None:
        return self.frame.moment

    @property
    def predictor(self) -> Predictor | None:
        return self.moment.predictor if self.moment else None

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.viewport.width, self.viewport.height)

    @property
    def styles(self) -> list[int]:
        """The colour and marker of each row of the model's scores."""
        return (
            [self.dataset.class_styles[label] for label in self.predictor.classes] if self.predictor else []
        )

    @property
    def focus_row(self) -> int:
        """The row of the model's scores that belongs to the class in focus."""
        classes = self.predictor.classes.tolist() if self.predictor else []
        label = focus_label(self.dataset, self.view)
        return classes.index(label) if label in classes else 1

    def pixels_of(self, points: Floats) -> Floats:
        """From N × D in the data's units to the picture."""
        return self.viewport.pixels(self.plane.coordinates(points))

    def points_at(self, pixels: Floats) -> Floats:
        return self.plane.points(self.viewport.coordinates(pixels))
