"""Runs the command, and passes on what it says."""

from __future__ import annotations

import os
import queue
import re
import shlex
import shutil
import subprocess
import threading
from collections.abc import Iterable, Iterator
from typing import IO

from qgis.core import QgsProcessingException, QgsProcessingFeedback, QgsSettings

SETTING = "WAYFIELD_COMMAND"
_PROGRESS = re.compile(r"wayfield: progress: (\d+)% (.*)")
_WARNING = "wayfield: warning: "


def find() -> str:
    chosen = QgsSettings().value(f"Processing/Configuration/{SETTING}", "", str)
    if found := shutil.which(chosen or "wayfield"):
        return found
    problem = f"{chosen} is not a program" if chosen else "The wayfield command is not on the path"
    raise QgsProcessingException(
        f"{problem}. Install wayfield, or name its file under "
        "Settings > Options > Processing > Providers > wayfield."
    )


def run(arguments: list[str], feedback: QgsProcessingFeedback) -> str | None:
    """What the command printed, or None if it was cancelled. A failure is raised."""
    feedback.pushCommandInfo(shlex.join(arguments))
    try:
        child = subprocess.Popen(
            arguments,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "WAYFIELD_PROGRESS": "lines"},
            encoding="utf-8",
            errors="replace",
        )
    except (OSError, ValueError) as error:
        raise QgsProcessingException(f"{arguments[0]} could not be started: {error}") from error
    assert child.stdout is not None
    try:
        said = "\n".join(_results(_lines(child.stdout, feedback), feedback))
        if feedback.isCanceled():
            return None
        status = child.wait()
    finally:
        _end(child)
    if status < 0:
        said = f"{said}\nwayfield was ended by signal {-status}; it may have run out of memory."
    if status != 0:
        raise QgsProcessingException(said.strip() or f"wayfield ended with status {status}.")
    feedback.pushInfo(said)
    return said


def _lines(stream: IO[str], feedback: QgsProcessingFeedback) -> Iterator[str]:
    """Another thread reads them, so that a silent command can be cancelled too."""
    waiting: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    def read() -> None:
        with stream:
            for line in stream:
                waiting.put(line)
        waiting.put(None)

    threading.Thread(target=read, daemon=True).start()
    while not feedback.isCanceled():
        try:
            if (line := waiting.get(timeout=0.05)) is None:
                return
        except queue.Empty:
            continue
        yield line.rstrip("\n")


def _results(lines: Iterable[str], feedback: QgsProcessingFeedback) -> Iterator[str]:
    """Shows progress and warnings as they come, and yields the rest."""
    activity = ""
    for line in lines:
        if progress := _PROGRESS.fullmatch(line):
            if progress[2] != activity:
                activity = progress[2]
                feedback.setProgressText(activity)
            feedback.setProgress(int(progress[1]))
        elif line.startswith(_WARNING):
            feedback.pushWarning(line.removeprefix(_WARNING))
        else:
            yield line


def _end(child: subprocess.Popen[str]) -> None:
    """On SIGTERM the command removes its unfinished files. One that has ended gets no signal."""
    child.terminate()
    try:
        child.wait(timeout=5)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
