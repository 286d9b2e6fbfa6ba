"""Running the `mlsteps` command in a test."""

import json
from dataclasses import dataclass

from mlsteps.app.cli import main


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        def refuse(constant):
            raise AssertionError(f"{constant} is not strict JSON")

        assert self.code == 0, self.err
        return json.loads(self.out, parse_constant=refuse)

    @property
    def refusal(self):
        """The one line with which bad input was turned down."""
        assert (self.code, self.out) == (1, "")
        assert len(self.err.strip().splitlines()) == 1
        return self.err


def run_in_process(arguments, capsys):
    try:
        code = main([str(each) for each in arguments])
    except SystemExit as stop:
        code = stop.code
    return Outcome(code, *capsys.readouterr())
