"""A first lesson file for a teacher to edit, built on a saved experiment."""

import json
from itertools import count
from pathlib import Path

from model.atomic import replacing
from model.lessons.catalogue import SUFFIX

TEMPLATE = '''\
# A lesson for Boundary Lab. Edit it, save it, and choose Lessons > Reload this lesson.
# Keep it in one folder with the experiment. Every key is explained in the manual's docs/lessons.md.
title = NAME
hide = ["settings"]  # also: curves, inspector, tools, classes, show, compare, playback

[[page]]
title = "Where we begin"
data = { file = NAME }
text = """
Write here what the learner should know. Figures come from the model on screen: \\
it gets **{{right}} of {{points}}** points right.

$$p = {1}/{1 + e^{-s}}$$
"""
try = "Say what to do."
notice = "Say what to look for."

[[page]]
title = "A task"
text = "A page keeps the state of the one before, and changes only what it names."
settings = { classifier = "logistic" }
controls = ["classifier", "feature-map"]

[page.goal]
text = "Get every point right. So far: {{right}}."
when = ["wrong = 0"]
hint = "A tree can grow until it fits."
'''


def write_starter(experiment_file: Path) -> Path:
    """Beside the experiment, under a name that is free."""
    stem = experiment_file.stem
    names = (experiment_file.with_name(f"{stem}{f' {n}' if n > 1 else ''}{SUFFIX}") for n in count(1))
    path = next(name for name in names if not name.exists())
    before, between, after = TEMPLATE.split("NAME")
    # JSON's strings are TOML's too.
    title, file = (json.dumps(text, ensure_ascii=False) for text in (stem, experiment_file.name))
    with replacing(path) as out:
        out.write(f"{before}{title}{between}{file}{after}".encode(errors="replace"))
    return path
