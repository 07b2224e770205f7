"""Running work in chunks on a Dask cluster. Only `client=` imports this, and so Dask."""

from __future__ import annotations

import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import distributed

Work = Callable[[Any], Any]
dask: Any = distributed  # Its functions have no types.

CHUNK_SECONDS = 0.5  # Long beside a task's millisecond of overhead, and little to lose.
CHUNKS_A_THREAD = 2  # One running and one waiting.


class Job(distributed.WorkerPlugin):
    """The scheduler sends a plugin to each worker once, even one that joins or restarts later."""

    def __init__(self, prepare: Callable[[], Work]) -> None:
        self._prepare = prepare
        self._work: Work | None = None

    def setup(self, worker: object) -> None:
        self._preparing = threading.Lock()

    def work(self) -> Work:
        # Not in `setup`, where loading a level would stall the worker's heartbeat.
        with self._preparing:
            if self._work is None:
                self._work = self._prepare()
            return self._work


def run_chunk(job: str, chunk: Any) -> tuple[Any, float]:
    work = dask.get_worker().plugins[job].work()
    start = time.perf_counter()
    return work(chunk), time.perf_counter() - start


@contextmanager
def _sent(client: Any, prepare: Callable[[], Work]) -> Iterator[str]:
    name = f"tickproof-{uuid.uuid4().hex}"
    client.register_plugin(Job(prepare), name=name)
    try:
        yield name
    finally:
        if client.status == "running":
            client.unregister_worker_plugin(name)


def spread(
    client: Any,
    prepare: Callable[[], Work],
    lists: Sequence[Any],
    take: Callable[[int, int, Any], None],
) -> None:
    """Cuts each list into chunks, and calls `take(list's number, chunk's length, its result)`.

    Each worker calls `prepare` once, for the function that it then applies to chunks. Chunks finish
    in any order, and Dask runs those of a lost worker again.
    """
    waiting = [(number, items) for number, items in enumerate(lists) if len(items)]
    unsent = sum(len(items) for items in lists)
    running: dict[Any, tuple[int, int]] = {}
    size = 1
    with _sent(client, prepare) as job:
        try:
            while waiting or running:
                slots = CHUNKS_A_THREAD * max(1, sum(client.nthreads().values()))
                while waiting and len(running) < slots:
                    number, items = waiting.pop()
                    length = min(size, len(items), unsent // slots + size // 8 + 1)
                    if length < len(items):
                        waiting.append((number, items[length:]))
                    unsent -= length
                    future = client.submit(run_chunk, job, items[:length], pure=False)
                    running[future] = number, length
                for future in dask.wait(list(running), return_when="FIRST_COMPLETED").done:
                    result, seconds = future.result()
                    number, length = running.pop(future)
                    take(number, length, result)
                    size = min(8 * size, int(length * CHUNK_SECONDS / max(seconds, 1e-6)) + 1)
        finally:
            if running and client.status == "running":
                client.cancel(list(running))
