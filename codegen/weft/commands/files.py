"""Writing a command's files, all or none."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path


def has_content(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def replace_all(files: dict[Path, bytes]) -> None:
    """Replaces no file until all are written. A failure before that leaves nothing behind."""
    drafts = {path: path.with_name(f".weft-{os.getpid()}-{n}.tmp") for n, path in enumerate(files)}
    new_directories = {parent for path in files for parent in path.parents if not parent.exists()}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(files[path])
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from error
        for path, draft in drafts.items():
            draft.replace(path)
    except BaseException:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        for directory in sorted(new_directories, reverse=True):
            with suppress(OSError):
                directory.rmdir()
        raise
