"""Bytes cached by key. An entry is whole and intact, or else it is made again."""

import hashlib
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lessonkit import store, toolchain

UNUSED_SECONDS = 30 * 24 * 3600


def key_of(*parts: str | bytes) -> str:
    """The key of what this stage's present code makes from `parts`."""
    return digest(_code_version(), *parts)


def digest(*parts: str | bytes) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()[:32]


@cache
def _code_version() -> str:
    here = Path(__file__).parent
    files = sorted([*here.glob("*.py"), *here.glob("*.js"), *here.glob("browser/*")])
    return digest(toolchain.KATEX_VERSION, *(file.read_bytes() for file in files))


@cache
def installation(package: str) -> str:
    """Changes when a Python package is reinstalled, and costs no import."""
    spec = find_spec(package)
    return str(Path(spec.origin).stat().st_mtime_ns) if spec and spec.origin else ""


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def get(self, key: str) -> bytes | None:
        return store.load_bytes(self.folder / key)

    def put(self, key: str, data: bytes) -> None:
        store.save_bytes(self.folder / key, data)

    def obtain(self, key: str, make: Callable[[], bytes]) -> bytes:
        data = self.get(key)
        if data is None:
            data = make()
            self.put(key, data)
        return data

    def obtain_json(self, key: str, make: Callable[[], Any]) -> Any:
        return json.loads(self.obtain(key, lambda: json.dumps(make()).encode()))


class ToolStore(Store):
    """Shared by all of a user's courses and builds, so entries go by age."""

    def __init__(self) -> None:
        super().__init__(toolchain.user_cache() / "finish")

    def get(self, key: str) -> bytes | None:
        with suppress(OSError):
            os.utime(self.folder / key)
        return super().get(key)

    def put(self, key: str, data: bytes) -> None:
        super().put(key, data)
        for entry in self.folder.iterdir():
            with suppress(OSError):  # another build may have pruned it first
                if time.time() - entry.stat().st_mtime > UNUSED_SECONDS:
                    entry.unlink()
