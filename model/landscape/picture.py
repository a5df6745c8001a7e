"""A terrain, with the runs' paths over it so far."""

from dataclasses import dataclass

from model.arrays import Floats
from model.classifiers.learner import Status
from model.frame import Moment
from model.landscape.chart import Survey, weight_names
from model.landscape.terrain import Terrain
from model.wording import percent


@dataclass(frozen=True, eq=False)
class Landscape:
    survey: Survey
    terrain: Terrain
    # Of the runs that share it, by their place in the experiment.
    moments: dict[int, Moment]
    selected: int

    @property
    def moment(self) -> Moment:
        return self.moments[self.selected]

    @property
    def titles(self) -> tuple[str, str]:
        if self.survey.chart.is_exact:
            return weight_names(self.moment.run)
        return "main direction of the path", "second direction"

    def paths(self) -> list[tuple[int, Floats]]:
        """Each run's places so far, the selected run last."""
        chart, trails = self.survey.chart, self.survey.trails
        steps = [(n, self.moments[n].step) for n in sorted(self.moments, key=lambda n: n == self.selected)]
        return [(n, trails[n].until(step.iteration, chart.places(step.weights))) for n, step in steps]

    def caption(self) -> str:
        chart, terrain, loss = self.survey.chart, self.terrain, self.moment.run.learner.loss_name.capitalize()
        if chart.is_exact:
            parts = [f"{loss} over both weights{'' if chart.equal_axes else ', on unequal scales'}."]
        else:
            # Rounded down, so that only a path that lies in the plane is said to.
            share = percent(int(1000 * self.survey.share + 1e-6) / 1000)
            held = f"It holds {share} of the path{'s' * (len(self.moments) > 1)}."
            parts = [f"{loss} on one plane among {len(chart.origin):,} weights. {held}"]
        if terrain.rows < terrain.all_rows:
            parts.append(f"From a sample of {terrain.rows:,} of {terrain.all_rows:,} points.")
        if self.moment.run.history.status == Status.DIVERGED:
            parts.append("The run diverges.")
        return " ".join(parts)
