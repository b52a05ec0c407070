"""A trained model, and its file."""

from __future__ import annotations

import functools
import os
from pathlib import Path

from . import _core
from ._table import Table

type FileName = str | os.PathLike[str]


def path_of(name: FileName) -> str:
    """With ~ as the home folder, since no shell stands between us and the caller."""
    return os.path.expanduser(os.fsdecode(name))  # noqa: PTH111 (Path would drop a final slash)


# So that a worker which is sent the same model with each task parses it once.
_parsed = functools.lru_cache(maxsize=4)(_core.ParsedModel)


class Model:
    """A strength or SDAS model from `train` or `Model.load`. It can be pickled.

    `summary` is what training reported; a model from a file has none.
    """

    def __init__(self, content: bytes, summary: Table | None = None, name: str = "<model>") -> None:
        self._content = content
        self.summary = summary
        self._name = name
        self._parsed = _parsed(content, name)

    @staticmethod
    def load(path: FileName) -> Model:
        """Reads a file from `save` or from `remelt train`."""
        return Model(Path(path_of(path)).read_bytes(), name=path_of(path))

    def save(self, path: FileName) -> None:
        """Writes the file that `remelt predict --model` takes, whole or not at all."""
        _core.write_file(path_of(path), self._content)

    def __bytes__(self) -> bytes:
        return self._content

    def __reduce__(self) -> tuple[type[Model], tuple[bytes, Table | None, str]]:
        return Model, (self._content, self.summary, self._name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    def __repr__(self) -> str:
        return f"<remelt.Model of {len(self._content):,} bytes>"


def model_at(name: FileName) -> Model:
    """Reads the file again only when it has changed."""
    path = path_of(name)
    state = Path(path).stat()
    return _loaded(path, state.st_dev, state.st_ino, state.st_size, state.st_ctime_ns)


@functools.lru_cache(maxsize=4)
def _loaded(path: str, *_state: int) -> Model:
    return Model.load(path)
