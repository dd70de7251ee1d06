"""The `factsieve` command."""

import os
import sys
from collections.abc import Sequence

from factsieve.cli import commands
from factsieve.cli.arguments import build_parser


def main(arguments: Sequence[str] | None = None) -> int:
    """0 on success, 1 when a check or a job failed, and 2 for bad input."""
    options = build_parser().parse_args(arguments)
    try:
        status: int = getattr(commands, options.command)(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or flushing at exit fails again
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        commands.say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 2
    except (ValueError, TypeError, ImportError) as error:
        commands.say(str(error))
        return 2
    return status
