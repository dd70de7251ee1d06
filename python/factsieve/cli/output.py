"""Writing results whole, and messages."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO


def say(message: str) -> None:
    print("factsieve:", " ".join(message.splitlines()), file=sys.stderr)


def is_stream(path: str | None) -> bool:
    """Whether it is standard output, a device or a pipe, which cannot be replaced."""
    return path is None or path == "-" or (os.path.exists(path) and not os.path.isfile(path))


def protect(inputs: Iterable[str | None], path: str | None) -> None:
    """Refuses an output that is one of the inputs, under whatever name."""
    if path is None or is_stream(path) or not os.path.exists(path):
        return
    target = os.stat(path)
    for given in filter(None, inputs):
        with suppress(OSError):  # a missing input is reported when it is read
            if os.path.samestat(os.fstat(0) if given == "-" else os.stat(given), target):
                raise ValueError(f"{path}: the output would replace an input; write it elsewhere, or remove it first")


@contextmanager
def stream(path: str | None) -> Iterator[IO[bytes]]:
    if path not in (None, "-"):
        with open(path, "wb") as device:
            yield device
    elif isinstance(sys.stdout.buffer, io.RawIOBase):  # under `python -u`, where a write may take only a part
        with open(sys.stdout.fileno(), "wb", closefd=False) as buffered:
            yield buffered
    else:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()


@contextmanager
def replacing(path: str, draft: str, mode: str) -> Iterator[IO[bytes]]:
    """The file `draft`, which takes the place of `path` once it is complete."""
    target = os.path.realpath(path)
    try:
        with open(draft, mode) as file:
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            yield file
        os.replace(draft, target)
    except OSError as error:
        error.filename = path if error.filename in (None, draft) else error.filename
        raise


def write(path: str | None, text: str) -> None:
    data = text.encode("utf-8", "replace")
    if path is None or is_stream(path):
        with stream(path) as file:
            file.write(data)
        return
    draft = f"{os.path.realpath(path)}.{os.getpid()}.partial"
    try:
        with replacing(path, draft, "xb") as file:
            file.write(data)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)
