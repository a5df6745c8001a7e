"""Changes to the list of runs. Each is one undo step, and a refusal goes to the banner."""

from collections.abc import Callable

from gui.workbench import Workbench
from model.comparison import runs
from model.errors import InputError
from model.experiment import Experiment


class Commands:
    def __init__(self, bench: Workbench) -> None:
        self.bench, self.document = bench, bench.document

    def pin(self) -> None:
        if self._edit("pin", runs.pin):
            self.bench.mentioned.emit("Pinned. Change any setting to see both runs.")

    def branch(self) -> None:
        if self._edit("branch", self._branched, play=False):
            self.bench.mentioned.emit("Branched; the optimizer's memory is fresh. Change a setting and play.")

    def race(self) -> None:
        self._edit(
            "race the optimizers", lambda now: runs.race_optimizers(now).with_view(layout="overlaid"), True
        )

    def compare_classifiers(self) -> None:
        self._edit(
            "compare the classifiers",
            lambda now: runs.compare_classifiers(now).with_view(layout="side-by-side"),
            True,
        )

    def remove(self, index: int | None = None) -> None:
        self._edit("remove run", lambda now: runs.remove(now, now.selected if index is None else index))

    def keep_selected(self) -> None:
        self._edit("remove the other runs", lambda now: runs.keep_only(now, now.selected))

    def select(self, index: int) -> None:
        """Looking is not editing: this makes no undo step, and playback goes on."""
        if index != self.document.experiment.selected:
            self.document.become(runs.select(self.document.experiment, index))

    def select_next(self) -> None:
        experiment = self.document.experiment
        self.select((experiment.selected + 1) % len(experiment.runs))

    def _branched(self, experiment: Experiment) -> Experiment:
        moment = self.bench.frame.moment
        if (
            moment is None
            or moment.run.dataset is not experiment.dataset
            or moment.run.settings != experiment.settings
        ):
            raise InputError("There is no model to branch from yet.")
        return runs.branch(experiment, moment.predictor, moment.step.iteration)

    def _edit(self, text: str, change: Callable[[Experiment], Experiment], play: bool | None = None) -> bool:
        try:
            changed = change(self.document.experiment)
        except InputError as error:
            self.bench.say(str(error))
            return False
        self.document.edit(text, changed, play)
        return True
