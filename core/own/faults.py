"""One sentence for each thing that can go wrong in a user's file."""

from collections.abc import Sequence
from pathlib import Path

from ..text import InputError, _, count, quotable
from .messages import MOST_GIGABYTES, MOST_PRINTS, MOST_STEPS, Code, Fault, Printed


def error_for(fault: Fault, code: Code, printed: Sequence[Printed] = ()) -> InputError:
    """With the last print, which often shows the cause."""
    words = {name: quotable(str(value), 200) for name, value in fault.words.items()}
    limits = {"steps": count(MOST_STEPS), "gigabytes": count(MOST_GIGABYTES)}
    sentence = _sentences()[fault.kind].format(**words, **limits)
    if 0 < len(printed) <= MOST_PRINTS:
        text = _("{sentence} Before that, it printed “{text}”.")
        sentence = text.format(sentence=sentence, text=quotable(printed[-1].text, 120))
    return InputError(located(code.path, fault.line, sentence))


def located(path: str | Path, line: int | None, sentence: str) -> str:
    text = _("{file}, line {line}: {sentence}") if line else _("{file}: {sentence}")
    return text.format(file=Path(path).name, line=line, sentence=sentence)


def _sentences() -> dict[str, str]:
    return {
        "syntax": _("Python cannot read this ({reason})."),
        "exception": _("It stopped with {error}."),
        "refusal": "{sentence}",
        "unwritten": _("Write the function “{name}”, in place of “raise NotImplementedError”."),
        "read-only": _("This changes the given data in place; work on a copy, made with .copy()."),
        "input": _("input() has no keyboard here; use a parameter with a default instead."),
        "exit": _("It tries to exit; use “return” to end the algorithm."),
        "memory": _("It needs more than the {gigabytes} GB of memory that it may use."),
        "stuck": _("It was stopped after {seconds} seconds without a step; does this loop end?"),
        "slow": _("It was stopped because it had not ended after {seconds} seconds."),
        "endless": _("It was stopped after {steps} steps; does this loop end?"),
        "large": _("It was stopped because its steps hold too much data; does this loop end?"),
        "crash": _("Its process ended suddenly."),
        "no topic": _('No function has a line such as @topic("Title", like="kmeans") above it.'),
        "no import": _("“{name}” is unknown; add the line “{statement}” at the top of the file."),
        "called": _("mlsteps calls the function under @topic by itself; remove this call."),
        "returned": _("This Step would be lost; write “yield” in place of “return”."),
        "reserved": _("In a file, “{name}=” is not for a result of a Step; choose another name."),
        "not a result": _("“{name}” is a function; call it, and yield what it returns."),
        "taken": _("mlsteps uses the name “{name}” itself; give the parameter another name."),
        "no yield": _("The function has no “yield”, so it makes no steps."),
        "no step": _("The function ended before its first “yield”."),
        "no Step": _("It yields {type}, but it must yield a Step(title, ...)."),
        "title": _("A Step begins with its title, which is a text."),
        "no mark": _("After its title, a Step takes marks, and results with names: labels=labels."),
        "function": _("A Step from a file cannot hold a function, so {name} cannot be drawn."),
        "unknown": _("The parameter “{name}” needs a default, unless it is one of: {names}."),
        "no default": _("The parameter “{name}” needs a default."),
        "like": _("An algorithm cannot be like “{name}”, which does not take a table."),
        "none": _("“{name}” is None; is a “return” missing?"),
        "not numbers": _("“{name}” must be an array of numbers with the shape {wanted}."),
        "shape": _("“{name}” has the shape {found}, but it must have the shape {wanted}."),
        "nan": _("“{name}” holds NaN, which comes from 0 / 0 or from the mean of no points."),
        "infinite": _("“{name}” has grown too large to compute with."),
        "position": _("“{name}” holds {value}, which is no whole number from 0 to {last}."),
    }
