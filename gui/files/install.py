from argparse import Namespace

from gui.shell import Shell
from model.command_line import opened, with_options
from model.data.samples import SAMPLES
from model.experiment import Experiment


class Files:
    def __init__(self, window: Shell) -> None:
        self.window = window
        window.bench.action(
            "new", "&New", lambda: window.document.open(Experiment.blank()), "Ctrl+N", window.menus["file"]
        )

    def begin(self, arguments: Namespace) -> None:
        document, play = self.window.document, not arguments.paused
        if arguments.file is None:
            sample = Experiment(SAMPLES["three_classes"].load(), iteration=0)
            document.open(with_options(sample, arguments), play=play)
        else:
            self.window.bench.run(
                "Opening", lambda: opened(arguments), lambda o: document.open(o.experiment, o.runs, play)
            )


def install_files(window: Shell) -> Files:
    return Files(window)
