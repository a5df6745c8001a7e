from gui.shell import Shell


def install_lessons(window: Shell) -> object:
    return None
