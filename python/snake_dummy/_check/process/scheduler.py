"""One set of workers over solutions and their cases.

A worker takes the next solution, and runs its cases itself. With no solution left to take, it
helps with another's cases. So one solution gets every worker, and a hundred get one each.
"""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from snake_dummy._check.process.runs import Abandoned, Cancelled
from snake_dummy._check.process.workspace import Stopping

Item = TypeVar("Item")
Result = TypeVar("Result")
Job = Callable[[], None]


class Batch:
    def __init__(self, work: Callable[..., Any], items: Sequence[Any], until: Any) -> None:
        self.work = work
        self.items = items
        self.until = until
        self.results: list[Any] = []
        self.error: BaseException | None = None
        self.wanted = len(items)
        self.claimed = self.running = 0
        self._early: dict[int, Any] = {}

    def accept(self, index: int, result: Any) -> None:
        """Takes results in the items' order, so that nothing depends on the workers."""
        self._early[index] = result
        while len(self.results) < self.wanted and len(self.results) in self._early:
            result = self._early.pop(len(self.results))
            self.results.append(result)
            if isinstance(result, BaseException):
                self.error = result
            if self.error or self.until(result):
                self.wanted = len(self.results)


class Scheduler:
    def __init__(self, workers: int, stopping: Stopping) -> None:
        self._workers = workers
        self.stopping = stopping
        self._changed = threading.Condition()
        self._waiting: deque[Job] = deque()
        self._unfinished = 0
        self._open: list[Batch] = []
        self._error: BaseException | None = None

    def run(self, jobs: Sequence[Job], in_this_thread: Sequence[Job]) -> None:
        """However it ends, no worker is left running."""
        self._waiting = deque(jobs)
        self._unfinished = len(jobs)
        threads: list[threading.Thread] = []
        try:
            for _ in range(self._workers if jobs else 0):
                thread = threading.Thread(target=self._work, daemon=True)
                thread.start()
                threads.append(thread)
            with suppress(Abandoned):
                for job in in_this_thread:
                    if not self.stopping.is_set():
                        job()
            with self._changed:
                while self._unfinished and not self.stopping.is_set():
                    self._changed.wait(0.05)  # an interrupt is only noted, and notifies no one
        finally:
            self.stopping.set()
            with self._changed:
                self._changed.notify_all()
            for thread in threads:
                thread.join()
        if self._error:
            raise self._error

    def map(
        self,
        work: Callable[[Item, Cancelled], Result],
        items: Sequence[Item],
        until: Callable[[Result], bool] = lambda result: False,
        *,
        shared: bool = True,
    ) -> list[Result]:
        """The results in order, up to and including the first that meets `until`."""
        batch = Batch(work, items, until)
        with self._changed:
            if shared:
                self._open.append(batch)
                self._changed.notify_all()
        try:
            self._work_on(batch)
        finally:
            with self._changed:
                if shared:
                    self._open.remove(batch)
                self._changed.wait_for(lambda: not batch.running)
        if batch.error:
            raise batch.error
        return batch.results

    def _work(self) -> None:
        def needy() -> Batch | None:
            return next((batch for batch in self._open if batch.claimed < batch.wanted), None)

        while True:
            with self._changed:
                self._changed.wait_for(lambda: self.stopping.is_set() or self._waiting or needy())
                if self.stopping.is_set():
                    return
                job = self._waiting.popleft() if self._waiting else None
                batch = needy()
            try:
                if job:
                    job()
                elif batch:
                    self._work_on(batch)
            except Abandoned:
                pass
            except BaseException as error:
                self._error = self._error or error
                self.stopping.set()
            with self._changed:
                self._unfinished -= job is not None
                self._changed.notify_all()

    def _work_on(self, batch: Batch) -> None:
        def cancelled() -> bool:
            return index >= batch.wanted or self.stopping.is_set()

        while True:
            with self._changed:
                if (index := batch.claimed) >= batch.wanted:
                    return
                batch.claimed += 1
                batch.running += 1
            result: Any = Abandoned()
            try:
                if not self.stopping.is_set():
                    result = batch.work(batch.items[index], cancelled)
            except (Exception, Abandoned) as error:
                result = error
            finally:
                with self._changed:
                    batch.running -= 1
                    batch.accept(index, result)
                    if not batch.running and batch.claimed >= batch.wanted:
                        self._changed.notify_all()
