from gui.data.loader import Loader
from gui.data.panel import DataPanel
from gui.shell import Shell


def install_data(window: Shell) -> None:
    window.sidebar.insertWidget(0, DataPanel(Loader(window.bench)))
