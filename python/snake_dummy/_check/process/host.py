"""A host: one process that runs a solution on case after case, with nothing kept between them.

A request is the input's length in a line, and then the input. A reply is a line with the exit
status, the lengths of the two streams and the peak memory in bytes or 0, and then the two streams.
A host that meets something that it cannot do faithfully just exits.
"""

import os
import queue
import threading
from contextlib import suppress
from pathlib import Path

from snake_dummy._check.process import plain
from snake_dummy._check.process.meter import Meter
from snake_dummy._check.process.runs import OUTPUT_LIMIT, Abandoned, Cancelled, Limits, Run, clipped
from snake_dummy._check.process.starting import Command, pipe, start
from snake_dummy._check.process.sweeper import remove

# A run that nobody waits for gets this long to end, since a new host would cost more.
GRACE = 0.15


class Host:
    def __init__(self, command: Command) -> None:
        assert command.folder
        self.folder = Path(command.folder)
        self.usable = True
        self._is_confined = command.confinement is not None
        self._replies: queue.SimpleQueue[tuple[int, int, bytes, bytes] | None] = queue.SimpleQueue()
        (its_input, self._requests), (self._output, its_output) = pipe(), pipe()
        with its_input, its_output:
            self._process = start(command, its_input, its_output, None)
        # A thread, since Windows cannot wait on a pipe for a limited time.
        threading.Thread(target=self._listen, daemon=True).start()

    def run(self, text: str, limits: Limits, cancelled: Cancelled) -> Run | None:
        """Runs one case, or gives None if that needs a plain process."""
        self.usable = False
        meter = Meter(self._process.pid, limits, str(self.folder) if self._is_confined else None)
        with suppress(OSError):
            self._requests.write(f"{len(text)}\n{text}".encode())
        while True:
            try:
                reply = self._replies.get(timeout=meter.tick)
                break
            except queue.Empty:
                if ending := meter.limit_passed():
                    return Run(ending, 0, "", "", meter.seconds, hosted=True)
                if cancelled() and meter.seconds > GRACE:
                    raise Abandoned from None
        if reply is None:
            return None
        self.usable = True
        status, peak, output, errors = reply
        ending = "memory" if peak > limits.megabytes << 20 else "exit"
        ending = "flood" if len(output) > OUTPUT_LIMIT else ending
        return Run(ending, status, clipped(output), clipped(errors), meter.seconds, hosted=True)

    def close(self) -> None:
        self._requests.close()
        if self.usable:  # it is idle, and has no children to look for
            self._process.kill()
            self._process.wait()
        plain.end(self._process)
        remove(self.folder)

    def _listen(self) -> None:
        with self._output as stream, suppress(ValueError, OSError):
            while True:
                status, output, errors, peak = map(int, stream.readline(100).split())
                self._replies.put((status, peak, stream.read(output), stream.read(errors)))
        self._replies.put(None)

    def empty_folder(self) -> None:
        try:
            for name in os.listdir(self.folder):
                (self.folder / name).unlink()
        except OSError:
            self.usable = False
