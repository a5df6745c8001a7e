from gui.shell import Shell


def install_comparing(window: Shell) -> None:
    pass
