"""The `factsieve` command."""

import os
import signal
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from factsieve.cli import commands
from factsieve.cli.arguments import build_parser
from factsieve.cli.output import protect, say


class Terminated(KeyboardInterrupt):
    """SIGTERM, which is cleaned up after as Ctrl-C is."""


def main(arguments: Sequence[str] | None = None) -> int:
    """0 on success, 1 when a check or a job failed, 2 for bad input, and 3 for claims in doubt."""
    options = build_parser().parse_args(arguments)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: say(str(message))
            return commands.mcp(options) if options.command == "mcp" else _run(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or flushing at exit fails again
        return 1
    except KeyboardInterrupt as stop:
        return 128 + (signal.SIGTERM if isinstance(stop, Terminated) else signal.SIGINT)
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 2
    except (ValueError, TypeError, ImportError) as error:
        say(str(error))
        return 2


def _run(options: Namespace) -> int:
    given = vars(options)
    if given.get("resume") and not options.batch:
        raise ValueError("--resume needs --batch")
    inputs = [*given.get("files", ()), *(given.get("sources") or ()), *map(given.get, ("report", "batch", "guide"))]
    protect(inputs, options.output)
    with _stoppable():
        status: int = getattr(commands, options.command)(options)
    return status


@contextmanager
def _stoppable() -> Iterator[None]:
    def terminate(*_: object) -> None:
        raise Terminated

    try:
        before = signal.signal(signal.SIGTERM, terminate)
    except ValueError:  # only the main thread gets signals
        before = None
    try:
        yield
    finally:
        if before is not None:
            signal.signal(signal.SIGTERM, before)
