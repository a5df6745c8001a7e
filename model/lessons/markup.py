"""A lesson's text, set as HTML. Whatever the file or a figure says is escaped; every tag is made here."""

import re
from dataclasses import dataclass
from html import escape
from typing import Self

from model.errors import InputError
from model.frame import Frame
from model.lessons.checks import within
from model.lessons.figures import WAITING, Figure

LONGEST = 5_000
# Stands where a figure goes, from parsing until the model is asked.
SLOT = "\0"
_FIGURE = re.compile(r"\{\{([^{}]*)\}\}")
_INLINE = re.compile(r"(\$\$)|\$([^$]+)\$|\*\*(.+?)\*\*|\*(\S(?:.*?\S)??)\*|(.)", re.DOTALL)
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_MATH = re.compile(rf"([_^])(?:{_GROUP}|([^\s{{}}]))|([A-Za-z]{{2,}})|(.)", re.DOTALL)
# A line must not break inside “3 of 4”, “(1, 1)” or “2 °C”.
_GLUED = re.compile(
    rf"(?<={SLOT}) (?=of {SLOT})|(?<={SLOT} of) (?={SLOT})|(?<=\d,) (?=−?\d)|(?<=[\d{SLOT}]) (?=°)"
)
_FRACTION = re.compile(rf"{_GROUP}\s*/\s*{_GROUP}")


@dataclass(frozen=True, eq=False)
class Text:
    """Styled by the classes `lead`, `math`, `display`, `over` (the top of a fraction), `grid` and `head`."""

    template: str
    figures: tuple[Figure, ...]

    @classmethod
    def parse(cls, source: str, lead: str = "") -> Self:
        """`lead` is a word that opens the first paragraph, in the class `lead`."""
        if len(source) > LONGEST:
            raise InputError(f"It has {len(source):,} characters, and the limit is {LONGEST:,}.")
        source = source.replace(SLOT, "").strip()
        figures = []
        for written in _FIGURE.findall(source):
            with within(f"{{{{{written[:60]}}}}}"):
                figures.append(Figure.parse(written))
        source = _FIGURE.sub(SLOT, source)
        if "{{" in source:
            raise InputError("A figure begins with {{ and is not closed with }}.")
        opening = f'<span class="lead">{escape(lead)}</span>&nbsp; ' if lead else ""
        blocks = []
        for part in _blocks(source):
            if re.fullmatch(r"\$\$.+\$\$", part):
                blocks.append(_display(part[2:-2].strip()))
            elif all(line.lstrip().startswith("|") for line in part.splitlines()):
                blocks.append(_table(part))
            else:
                words = _GLUED.sub("\N{NO-BREAK SPACE}", " ".join(part.split()))
                blocks.append(f"<p>{opening}{_inline(words)}</p>")
                opening = ""
        return cls("".join(blocks), tuple(figures))

    def html(self, frame: Frame | None) -> str:
        """Without a frame, every figure is still to come."""
        values = (escape(figure.written(frame)) if frame else WAITING for figure in self.figures)
        return re.sub(SLOT, lambda _: next(values), self.template)


def _blocks(source: str) -> list[str]:
    """Paragraphs, and each displayed formula by itself."""
    apart = re.sub(r"^[ \t]*(\$\$.+\$\$)[ \t]*$", r"\n\1\n", source, flags=re.MULTILINE)
    return [block.strip() for block in re.split(r"\n\s*\n", apart) if block.strip()]


def _table(block: str) -> str:
    """The first row is the heading. The first column names the rows, and the others hold figures."""
    rows = []
    for number, line in enumerate(block.splitlines()):
        style = "" if number else ' class="head"'
        cells = (
            f'<td{style} align="{"right" if place else "left"}">{_inline(cell.strip())}</td>'
            for place, cell in enumerate(line.strip()[1:].removesuffix("|").split("|"))
        )
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return f'<table class="grid" width="100%" cellspacing="0" cellpadding="1">{"".join(rows)}</table>'


def _inline(text: str) -> str:
    def set_one(found: re.Match[str]) -> str:
        dollar, formula, bold, italic, character = found.groups()
        if character == "$":
            near = text[found.start() :][:30].replace(SLOT, "…")
            raise InputError(f"The formula at “{near}” has no closing $. Write $$ for a dollar sign.")
        if formula:
            return f'<span class="math">{_math(formula)}</span>'
        if bold or italic:
            return f"<b>{_inline(bold)}</b>" if bold else f"<i>{_inline(italic)}</i>"
        return "$" if dollar else escape(character)

    return _INLINE.sub(set_one, text)


def _math(formula: str) -> str:
    """A letter by itself is a variable, and slants. Words, such as exp, stand upright."""

    def set_one(found: re.Match[str]) -> str:
        script, group, single, word, character = found.groups()
        if script:
            tag = "sub" if script == "_" else "sup"
            return f"<{tag}>{_math(single or group)}</{tag}>"
        if word:
            return word
        if character in "{}\\":
            raise InputError(
                f"The formula “{formula[:40].replace(SLOT, '…')}” has a stray {character}. Braces go after _ "
                "or ^, or in a displayed {a}/{b}; Greek letters and signs are typed as they are."
            )
        if character.isalpha() and character not in "ΣΠΔ":
            return f"<i>{character}</i>"
        return {"-": "−", "*": "×", " ": "&nbsp;"}.get(character) or escape(character)

    return _MATH.sub(set_one, formula)


def _display(formula: str) -> str:
    """A row of cells, so that the rest is level with each fraction's bar."""
    parts = _FRACTION.split(formula)
    if len(parts) == 1:
        return f'<p class="display" align="center">{_math(formula)}</p>'
    cells = [f'<td class="math" valign="middle">{_math(parts[0])}</td>']
    for over, under, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        cells.append(
            '<td valign="middle"><table cellspacing="0" cellpadding="1">'
            f'<tr><td class="over" align="center">{_math(over.strip())}</td></tr>'
            f'<tr><td class="math" align="center">{_math(under.strip())}</td></tr></table></td>'
            f'<td class="math" valign="middle">{_math(after)}</td>'
        )
    return f'<table class="display" align="center" cellspacing="0"><tr>{"".join(cells)}</tr></table>'
