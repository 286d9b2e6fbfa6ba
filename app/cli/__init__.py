"""The `mlsteps` command."""

import io
import os
import sys
from collections.abc import Sequence

from ..process import loading

with loading():
    from mlsteps.core.data.readers.statistics_child import READER_ARGUMENT, serve_reader
    from mlsteps.core.own import CHILD_ARGUMENT
    from mlsteps.core.text import InputError, out_of_memory

    from .arguments import parse


def main(arguments: Sequence[str] | None = None) -> int:
    """Exits with 0, with 1 for bad input or a failed check, or with 2 for wrong usage."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if list(arguments) == [CHILD_ARGUMENT]:
        from mlsteps.core.own.child import serve

        serve()
    if list(arguments) == [READER_ARGUMENT]:
        serve_reader()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        options = parse(arguments)
        return options.command(options) or 0
    except InputError as error:
        print(" ".join(str(error).splitlines()), file=sys.stderr)
        return 1
    except MemoryError:
        print(out_of_memory(), file=sys.stderr)
        return 1
    except BrokenPipeError:  # As with `| head`. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
