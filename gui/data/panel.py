"""The sidebar's Data section: what is in hand, and the ways to other data."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QListView, QSizePolicy, QWidget

from gui.data.loader import Loader, for_the_window
from gui.data.origins import origin_of
from gui.data.remaking import Remaker
from gui.file_dialogs import TABLES, choose_file
from gui.panels.editors import Editor, editor_for
from gui.widgets import Picker, Readout, as_html, column, label, push_button, quiet_button, row, tool_button
from model.data.dataset import Dataset, Source
from model.data.generators import GENERATORS, generate, recipe_of
from model.data.samples import SAMPLES
from model.data.split import HELD_OUT
from model.errors import InputError
from model.parameters import Values
from model.wording import counted

# The picker's first row stands for data that is neither a sample nor generated.
OWN = 0


class DataPanel(QWidget):
    def __init__(self, loader: Loader) -> None:
        super().__init__()
        self.setObjectName("data-panel")
        self.loader, self.document = loader, loader.document
        self.remaker = Remaker(loader)
        self._shown: Dataset | None = None
        self._editors: dict[str, Editor] = {}
        self._just_picked = False

        self._size = label(role="muted")
        self._size.setObjectName("data-shape")
        self._size.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._fold = quiet_button("Hold out", "data-test", "Keep some points out of training, to test on")
        self._fold.setCheckable(True)
        self._fold.setAccessibleName("Held-out points")
        self._fold.toggled.connect(self._show)
        self._picker = self._make_picker()
        opener = tool_button("open", "Open a table or an experiment (Ctrl+O)", self._open)
        opener.setObjectName("data-open")
        self._ingredients = column(spacing=5)
        heading = row(label("Data", "heading"), self._size, self._fold, spacing=8)
        heading.setStretch(1, 1)
        self.setLayout(
            column(
                heading,
                row(self._picker, opener, spacing=4),
                self._ingredients,
                self._make_testing(),
                spacing=4,
            )
        )
        self.remaker.finished.connect(self._show)
        self.document.changed.connect(self._on_change)
        self._show()

    def _make_picker(self) -> Picker:
        picker = Picker()
        picker.setObjectName("data")
        picker.setAccessibleName("Data")
        items = QStandardItemModel(picker)
        items.appendRow(QStandardItem())
        for title, choices in (
            ("Samples", [(f"sample:{s.name}", s.title, s.credit) for s in SAMPLES.values()]),
            ("Generated", [(f"generator:{g.name}", g.label, g.help) for g in GENERATORS.values()]),
        ):
            items.appendRow(heading := QStandardItem(title))
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            font = heading.font()
            font.setBold(True)
            heading.setFont(font)
            for key, text, tip in choices:
                items.appendRow(item := QStandardItem(text))
                item.setData(key, Qt.ItemDataRole.UserRole)
                item.setToolTip(as_html(tip))
        picker.setModel(items)
        picker.currentIndexChanged.connect(self._pick)
        picker.activated.connect(self._pick_again)
        return picker

    def _make_testing(self) -> QWidget:
        self._share = editor_for(HELD_OUT.but(label="Held out"))
        self._share.edited.connect(self.remaker.set_share)
        self._share.held.connect(self.remaker.hold)
        choose = partial(choose_file, self, "Choose a test file", TABLES, self.loader.load_test_file)
        tip = "Held-out rows from a table with the same columns"
        self._choose_test = push_button("Test on a file…", "test-file", choose, tip)
        self._test_name = Readout("test-file-name")
        self._drop_test = tool_button("close", "Remove the test file's rows", self.loader.drop_test_file)
        self._drop_test.setObjectName("drop-test-file")
        self._testing = QWidget()
        self._testing.setLayout(
            column(self._share, row(self._test_name, self._drop_test), self._choose_test, spacing=5)
        )
        return self._testing

    def _open(self) -> None:
        if action := self.window().findChild(QAction, "open"):
            action.trigger()

    def _pick(self) -> None:
        kind, _, name = (self._picker.currentData() or "").partition(":")
        if kind:
            dataset = SAMPLES[name].load() if kind == "sample" else generate({"generator": name})
            self.loader.load_ready_made(dataset)
            self._just_picked = True

    def _pick_again(self) -> None:
        """Choosing what is in hand brings it back as it first was."""
        if not self._just_picked:
            self._pick()
        self._just_picked = False

    def _on_change(self) -> None:
        if self.document.dataset is not self._shown:
            self._show()

    def _show(self) -> None:
        dataset = self._shown = self.document.dataset
        source, recipe = dataset.source, _recipe(dataset)
        self._just_picked = False
        self._show_choice(source, recipe)
        points, features = counted(len(dataset), "point"), counted(dataset.dimensions, "feature")
        self._size.setText(
            points if dataset.dimensions <= 2 else f"{len(dataset):,} × {dataset.dimensions:,}"
        )
        facts = f"{points}, {features}, {counted(len(dataset.class_names), 'class', 'classes')}"
        about = GENERATORS[recipe["generator"]].help if recipe else source.credit
        lines = (source.title, facts, about, *for_the_window(source.notes))
        for part in self._picker, self._size:
            part.setToolTip("<br>".join(as_html(line) for line in lines if line))
        self._show_ingredients(recipe)
        self._show_testing(dataset)

    def _show_choice(self, source: Source, recipe: Values) -> None:
        samples = (s.name for s in SAMPLES.values() if (s.title, s.credit) == (source.title, source.credit))
        key = f"generator:{recipe['generator']}" if recipe else f"sample:{next(samples, '')}"
        index = max(self._picker.findData(key), OWN)
        with QSignalBlocker(self._picker):
            self._picker.setItemText(OWN, "Your own points" if source.title == Source.title else source.title)
            self._picker.setCurrentIndex(index)
        items, view = self._picker.model(), self._picker.view()
        assert isinstance(items, QStandardItemModel)
        assert isinstance(view, QListView)
        items.item(OWN).setEnabled(index == OWN)
        view.setRowHidden(OWN, index != OWN)

    def _show_ingredients(self, recipe: Values) -> None:
        parameters = {p.name: p for p in GENERATORS[recipe["generator"]].parameters} if recipe else {}
        for place, (name, parameter) in enumerate(parameters.items()):
            if name not in self._editors:
                # The classifier has a seed too.
                editor = self._editors[name] = editor_for(parameter.but(name=f"data-{name}"))
                editor.edited.connect(partial(self.remaker.set_ingredient, name))
                editor.held.connect(self.remaker.hold)
                self._ingredients.insertWidget(place, editor)
            self._editors[name].show_value(parameter, recipe[name])
        for name, editor in self._editors.items():
            editor.setVisible(name in parameters)

    def _show_testing(self, dataset: Dataset) -> None:
        share, test_file = self.remaker.share, origin_of(dataset).test_file
        unfolded = self._fold.isChecked()
        self._fold.setText("Less" if unfolded else "Hold out")
        self._testing.setVisible(unfolded or share > 0 or test_file is not None or self._share.underMouse())
        self._share.show_value(self._share.parameter, share)
        self._share.setVisible(test_file is None)
        self._choose_test.setVisible(unfolded and test_file is None)
        self._test_name.setText(f"Testing on {test_file}")
        for part in self._test_name, self._drop_test:
            part.setVisible(test_file is not None)


def _recipe(dataset: Dataset) -> Values:
    """Empty unless this version's generators could draw such points again."""
    recipe = dataset.source.recipe
    try:
        return recipe_of(recipe) if recipe else {}
    except InputError:
        return {}
