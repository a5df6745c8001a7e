"""The window without a mouse."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider, QTabBar

from model.data.generators import generate

Key = Qt.Key


def press(user, key):
    user.qtbot.keyClick(QApplication.focusWidget(), key)


def tab_round(user):
    user.canvas.setFocus()
    visited = []
    while len(visited) < 200 and user.canvas not in visited:
        press(user, Key.Key_Tab)
        visited.append(QApplication.focusWidget())
    assert visited[-1] is user.canvas
    return visited


def name_of(control):
    return control.accessibleName() or (isinstance(control, QAbstractButton) and control.text())


@pytest.mark.parametrize(
    ("data", "tab", "actions"),
    [("iris", "inside", ["pin"]), ("moons", "metrics", ["tool-brush"]), ("moons", "surface", [])],
)
def test_tab_reaches_every_control_and_each_has_a_name(user, data, tab, actions):
    user.open(data if data == "iris" else generate({"generator": data}), classifier="network", iterations=2)
    user.document.set_view(tab=tab)
    for action in actions:
        user.trigger(action)
    user.settle()
    visited = tab_round(user)
    assert all(map(name_of, visited))
    for kind in QAbstractButton, QSlider, QComboBox, QLineEdit, QTabBar:
        for control in user.window.findChildren(kind):
            if control.isVisible() and control.isEnabled() and control not in visited:
                # Tab stops at one of a set of alternatives, and the arrows go on from there.
                assert control.autoExclusive() or control.group(), name_of(control)
                assert any(other.parent() is control.parent() for other in visited), name_of(control)


def test_tab_goes_down_the_settings_however_late_they_were_made(user):
    user.open("two_classes", iterations=2)
    user.pick("classifier", "network")
    user.settle()
    names = [name_of(control) for control in tab_round(user)]
    expected = ["Data", "Classifier", "Hidden layers", "Activation", "Optimizer", "Rate", "Keep learning"]
    assert [name for name in names if name in expected] == expected


def test_entering_a_value_keeps_the_place_in_the_form(user):
    user.open("two_classes", iterations=2)
    user.find("l2").setFocus(Qt.FocusReason.TabFocusReason)
    user.type("l2", "0.5")
    assert user.document.experiment.settings["l2"] == 0.5 and user.find("l2").hasFocus()


def test_a_control_in_focus_keeps_its_keys_and_escape_gives_them_back(user):
    user.open("two_classes", iteration=5, iterations=20)
    user.find("standardize").setFocus()
    press(user, Key.Key_Space)
    assert not user.document.experiment.settings["standardize"]
    user.settle()
    user.window.inspector.tabs.setFocus()
    press(user, Key.Key_Right)
    user.settle()
    assert (user.frame.view.tab, user.frame.iteration) == ("landscape", 5)
    press(user, Key.Key_Escape)
    press(user, Key.Key_Right)
    user.settle()
    assert (user.frame.view.tab, user.frame.iteration) == ("landscape", 6)
