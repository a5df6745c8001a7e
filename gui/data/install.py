from gui.shell import Shell


def install_data(window: Shell) -> None:
    pass
