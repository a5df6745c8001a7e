"""The Compare menu, its button above the canvas, and the parts that they bring out."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton

import resources
from gui.compare.commands import Commands
from gui.compare.validation import Validator
from gui.shell import Shell
from gui.widgets import action_button
from gui.workbench import Workbench
from model.frame import Frame

FOLD_COUNTS = (3, 5, 10)

CURVES_SHARE = 0.52


def install_comparing(window: Shell) -> None:
    bench = window.bench
    commands, validator = Commands(bench), Validator(bench)
    menu = window.menus["compare"] = QMenu("&Compare", window)
    menu.setToolTipsVisible(True)
    window.menuBar().insertMenu(window.menus["lessons"].menuAction(), menu)
    add = partial(bench.action, menu=menu)

    help = "Keeps this run as it is. Then change any setting, and see both."
    pin = add("pin", "&Pin this run", commands.pin, "Ctrl+P", icon_name="pin", help=help)
    help = "Keeps this run, and starts another from the weights on screen."
    add("branch", "&Branch from here", commands.branch, "Ctrl+B", help=help)
    menu.addSeparator()
    add(
        "race",
        "&Race the optimizers",
        commands.race,
        help="This model, from one start, under five optimizers.",
    )
    help = "This classifier beside five of other kinds."
    add("compare-classifiers", "&Compare the classifiers", commands.compare_classifiers, help=help)
    menu.addSeparator()
    help = "Training and held-out error against one setting."
    add("sweep", "&Sweep a setting…", partial(_open_sweep, bench), help=help)
    help = "Trains each run several times, with another part of the points held out each time."
    add("cross-validate", "Cross-&validate", validator.start, help=help)
    _add_folds(bench, menu.addMenu("&Folds"), validator)
    _add_run_actions(bench, menu, commands)

    window.above_canvas.addWidget(_pin_button(pin, menu))
    _build_when_wanted(window, commands, validator)
    _lend_room_to_curves(window)


def _build_when_wanted(window: Shell, commands: Commands, validator: Validator) -> None:
    """The table of results and the small canvases, which a single run does not need."""
    is_built = False

    def check() -> None:
        nonlocal is_built
        if is_built or not (len(window.bench.frame.moments) > 1 or validator.is_wanted):
            return
        from gui.compare.stage import Stage
        from gui.compare.table import ResultsTable

        is_built = True
        window.below_canvas.insertWidget(0, table := ResultsTable(window.bench, commands, validator))
        table.refresh()
        Stage(window, commands)

    window.player.frame_changed.connect(check)
    validator.changed.connect(check)


def _lend_room_to_curves(window: Shell) -> None:
    """Among several runs they say the most, so they get over half of their column for that long."""
    usual: list[int] = []

    def follow(frame: Frame) -> None:
        if len(frame.moments) > 1 and not usual and all(sizes := window.right.sizes()):
            usual[:] = sizes
            height = max(sizes[0], round(CURVES_SHARE * sum(sizes)))
            window.right.setSizes([height, sum(sizes) - height])
        elif len(frame.moments) == 1 and usual:
            window.right.setSizes(usual)
            usual.clear()

    window.player.frame_changed.connect(follow)


def _open_sweep(bench: Workbench) -> None:
    from gui.compare.sweep_dialog import SweepDialog

    dialog = bench.window.findChild(SweepDialog) or SweepDialog(bench)
    dialog.show()
    dialog.raise_()


def _add_folds(bench: Workbench, menu: QMenu, validator: Validator) -> None:
    group = QActionGroup(menu)
    for count in FOLD_COUNTS:
        action = bench.action(f"folds-{count}", f"{count} folds", partial(validator.start, count), menu=menu)
        action.setCheckable(True)
        action.setChecked(count == validator.folds)
        group.addAction(action)


def _add_run_actions(bench: Workbench, menu: QMenu, commands: Commands) -> None:
    """Those that appear only with several runs."""

    def switch_layout() -> None:
        bench.document.set_view(layout="side-by-side" if side_by_side.isChecked() else "overlaid")

    def offer(frame: Frame) -> None:
        side_by_side.setChecked(frame.view.layout == "side-by-side")
        for action in actions:
            action.setVisible(len(frame.moments) > 1)

    menu.addSeparator()
    side_by_side = bench.action("side-by-side", "Side by si&de", switch_layout, menu=menu)
    side_by_side.setCheckable(True)
    actions = [
        side_by_side,
        bench.action("next-run", "Select the &next run", commands.select_next, "Ctrl+Tab", menu),
        bench.action("remove-run", "Re&move the selected run", commands.remove, menu=menu),
        bench.action("keep-run", "&Keep only the selected run", commands.keep_selected, menu=menu),
    ]
    offer(bench.frame)
    bench.player.frame_changed.connect(offer)


def _pin_button(pin: QAction, menu: QMenu) -> QToolButton:
    button = action_button(pin)
    button.setObjectName("pin-button")
    button.setMenu(menu)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
    arrow = (resources.FOLDER / "icons" / "down.svg").as_posix()
    button.setStyleSheet(
        "QToolButton { padding-right: 15px; }"
        "QToolButton::menu-button { border: none; background: transparent; width: 15px; }"
        f'QToolButton::menu-arrow {{ image: url("{arrow}"); width: 11px; height: 11px; }}'
    )
    return button
