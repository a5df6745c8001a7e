from gui.shell import Shell


def install_editing(window: Shell) -> None:
    pass
