"""Contest problems: what `judge`, `program` and `stress` return, and how a program under test is run."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import tempfile
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import IO

from ._answers import Basis
from ._arguments import Path
from ._errors import InputError

#: A command with its arguments, which no shell reads; or a function from an input to its output.
Program = Sequence[Path] | Callable[[str], str]

#: No right output comes near it.
_MOST_KEPT = 16 << 20


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """The answer to each question of an input, and what the least sure of them rests on."""

    lines: list[str]
    basis: Basis
    reasons: list[str]

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)


@dataclass(frozen=True, kw_only=True)
class Submission:
    """A whole program. `warnings` say what to look at before it is submitted."""

    text: str
    basis: Basis
    reasons: list[str]
    warnings: list[str]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Failure:
    """The smallest input that was found on which a program fails."""

    fault: str
    input: str
    expected: str
    output: str
    errors: str


@dataclass(frozen=True)
class Ran:
    output: str = ""
    errors: str = ""
    failure: str | None = None
    time_limit: float | None = None


def runner(program: Program, time_limit: float) -> Callable[[str], Ran]:
    if callable(program):
        return lambda text: _called(program, text)
    if isinstance(program, str) or not program:
        raise InputError('a program is a function, or a command as a list such as ["python3", "solution.py"]')
    return lambda text: _started(program, text, time_limit)


def _called(function: Callable[[str], str], text: str) -> Ran:
    try:
        output = function(text)
    except Exception as error:
        return Ran(errors=traceback.format_exc(), failure=type(error).__name__)
    if not isinstance(output, str):
        raise TypeError(f"a program under test must return its output as a string, not {output!r}")
    return Ran(output)


def _started(command: Sequence[Path], text: str, time_limit: float) -> Ran:
    # Files, unlike pipes, never make a program wait, and keep an endless output out of memory.
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        given.write(text.encode())
        given.seek(0)
        try:
            process = subprocess.Popen(command, stdin=given, stdout=output, stderr=errors, start_new_session=True)
        except OSError as error:
            raise InputError(f"cannot run `{os.fspath(command[0])}`: {error}") from None
        try:
            status = process.wait(time_limit)
        except subprocess.TimeoutExpired:
            return Ran(_text_of(output), _text_of(errors), time_limit=time_limit)
        finally:
            _stop(process)
        return Ran(_text_of(output), _text_of(errors), f"exit status: {status}" if status else None)


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Also ends whatever it has started. Either may be over already."""
    if hasattr(os, "killpg"):
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(_MOST_KEPT).decode(errors="replace")
