from gui.panels.inspector import Inspector
from gui.shell import Shell


def install_exports(window: Shell, inspector: Inspector) -> None:
    pass
