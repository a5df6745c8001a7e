"""Boundary Lab: opens the window, or runs a command."""


def main() -> int:
    raise NotImplementedError
