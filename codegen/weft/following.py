"""Following files, with the optional package watchdog."""

from __future__ import annotations

import os
import queue
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

# Later versions of watchdog also report that a file was read, as each build does.
_CHANGES = ("created", "modified", "moved", "deleted")


@contextmanager
def following(
    roots: Sequence[Path], wanted: Callable[[Path, Path], bool]
) -> Iterator[queue.SimpleQueue[Path]]:
    """Gives a queue of the files that change below the roots, and for which `wanted(file, root)` holds."""
    changed: queue.SimpleQueue[Path] = queue.SimpleQueue()

    class Handler(FileSystemEventHandler):
        def __init__(self, root: Path) -> None:
            self._root = root

        def on_any_event(self, event: FileSystemEvent) -> None:
            if event.is_directory or event.event_type not in _CHANGES:
                return
            for name in filter(None, (event.src_path, getattr(event, "dest_path", ""))):
                if wanted(path := Path(os.fsdecode(name)), self._root):
                    changed.put(path)

    observer = Observer()
    for root in roots:
        observer.schedule(Handler(root), str(root), recursive=True)
    observer.start()
    try:
        yield changed
    finally:
        observer.stop()
        observer.join()
