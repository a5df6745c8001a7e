"""The update that led to an iteration: its rule, its gradient and its step."""

from collections.abc import Callable

import numpy as np

from model.arrays import Floats, Ints
from model.classifiers.optimized import OptimizedLearner
from model.classifiers.perceptron import PerceptronLearner
from model.explanation.sheet import Block, Formula, Note, Words, formula, left_out, maths, table
from model.frame import Moment
from model.optimizers.first_order import EPSILON, HEAVY_BALL, NESTEROV
from model.optimizers.mini_batches import batch_rows
from model.wording import counted

SYMBOLS = {"η": "rate", "β": "momentum", "ρ": "decay"}
MOST_ROWS_NAMED = 16


def weights_at(moment: Moment, iteration: int) -> Floats | None:
    """None where the history has been thinned, and before its start."""
    step = moment.run.history.step(iteration)
    return step.weights if step.iteration == iteration else None


def update_blocks(
    moment: Moment,
    names: list[Words],
    listed: Callable[[Floats, bool], Floats],
    units: str,
    derive: Callable[[Floats, Ints | None], list[Block]],
) -> list[Block]:
    """`listed` gives weights, or a change in them, as the rest of the page shows them.

    `derive` works out the gradient at some weights, for a mini-batch's rows or for all.
    """
    learner, step, first = moment.run.learner, moment.step, moment.run.history.first
    if not learner.resumable:
        return []
    before = weights_at(moment, step.iteration - 1)
    origin, update = (step.weights, step.iteration) if before is None else (before, step.iteration - 1)
    columns = {"w" if before is None else "w before": listed(origin, False)}
    blocks: list[Block] = []
    working: list[Block] = []
    if isinstance(learner, OptimizedLearner):
        blocks += _rule(learner, update - first + 1)
        rows = batch_rows(learner.values, len(learner.problem.training), update - first)
        at: Floats | None = origin
        if learner.optimizer in (HEAVY_BALL, NESTEROV):
            # The velocity is the step before.
            earlier = origin if update == first else weights_at(moment, update - 1)
            if earlier is not None:
                columns["v before"] = listed(origin - earlier, True)
            if learner.optimizer is NESTEROV:
                at = None if earlier is None else origin + learner.values["momentum"] * (origin - earlier)
        if at is not None:
            title = "g(w + β v)" if learner.optimizer is NESTEROV else "gradient g"
            columns[title] = listed(learner.objective()(at, rows).gradient, True)
            working = derive(at, rows)
        if rows is not None:
            numbers = np.sort(np.flatnonzero(moment.run.dataset.training)[rows[: MOST_ROWS_NAMED + 1]]) + 1
            named = ": " + ", ".join(map(str, numbers)) if len(rows) <= MOST_ROWS_NAMED else ""
            blocks.append(
                Note(f"The gradient is that of a mini-batch of {counted(len(rows), 'point')}{named}.")
            )
    elif isinstance(learner, PerceptronLearner):
        several = "w_[own] ← w_[own] + η x,  w_[rival]~←~w_[rival]~−~η~x"
        blocks.append(formula("w ← w + η y x" if learner.rows == 1 else several))
        blocks.append(formula("η = {};  x is the next point that is wrong", f"{learner.values['rate']:g}"))
    if before is not None:
        columns["step"] = listed(step.weights - before, True)
        said = f"From {learner.step_name} {update:,} to {step.iteration:,}"
    elif step.iteration == first:
        said = "At the start, before any step"
    else:
        said = "The weights of the step before were not kept. These are the present ones"
    return [
        *blocks,
        Note(f"{said}, in {units} units." if units else f"{said}."),
        table(["", *map(maths, columns)], zip(names, *columns.values(), strict=False)),
        *left_out(len(step.weights), "weights"),
        *working,
    ]


def _rule(learner: OptimizedLearner, count: int) -> list[Block]:
    rule, values = learner.optimizer.rule, learner.values
    blocks: list[Block] = [formula(line.replace("ᵗ", "^[t]")) for line in rule.splitlines()]
    if values["l1"]:
        blocks.append(formula("then each weight moves η × {} towards 0", f"{values['l1']:g}"))
    known = {symbol: f"{values[name]:g}" for symbol, name in SYMBOLS.items() if name in values}
    known |= {"ε": f"{EPSILON:g}", "ᵗ": str(count)}
    parts = [
        maths(symbol.replace("ᵗ", "t") + "~=~{}", value.replace("-", "−"))
        for symbol, value in known.items()
        if symbol in rule
    ]
    if parts:
        blocks.append(Formula(sum((maths(",  ") + part for part in parts[1:]), parts[0])))
    return blocks
