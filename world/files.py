"""Reading the text and TOML files that people bring, and finding our own folders."""

import os
import tomllib
import types
import typing
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from .errors import InputError, suggest

PACKAGE = Path(__file__).parents[1]
MAX_TOML_BYTES = 1_000_000
Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Problem:
    where: str
    message: str


class Invalid(InputError):
    """A file was read, and some of its content is wrong."""

    def __init__(self, name: str, problems: list[Problem]) -> None:
        super().__init__("\n".join(f"{name}: {problem.where}: {problem.message}" for problem in problems))
        self.problems = problems


def data_folder() -> Path:
    if home := os.environ.get("LIBRARY_TERMINAL_HOME"):
        return Path(home)
    from platformdirs import user_data_path

    return user_data_path("library-terminal", appauthor=False)


@contextmanager
def reading(path: Path, max_bytes: int) -> Iterator[typing.TextIO]:
    """Open a UTF-8 text file, and turn whatever goes wrong into one of our errors."""
    try:
        if path.stat().st_size > max_bytes:
            raise InputError(f"{path} is over the limit of {max_bytes:,} bytes.", "Split it, or check the path.")
        with path.open(encoding="utf-8-sig") as file:
            yield file
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text ({error.reason}).", "Save it again as UTF-8.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", "Check the path and its permissions.") from error


def read_text(path: Path, max_bytes: int = MAX_TOML_BYTES) -> str:
    with reading(path, max_bytes) as file:
        return file.read(max_bytes)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Make the folder of `path`, and turn a failed write into one of our errors."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        cure = "Free some space or choose a writable folder (LIBRARY_TERMINAL_HOME moves the data folder)."
        raise InputError(f"Cannot write {path}: {error.strerror}.", cure) from error


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, so that a crash leaves the old text or the new."""
    with writing(path):
        draft = path.with_name(f".{path.name}.{os.getpid()}")
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(f"{name} is not valid TOML: {error}.", "Correct that line.") from error
    except RecursionError as error:
        raise InputError(f"{name} nests too deeply.", "No file of ours needs more than ten levels.") from error


def validate(model: type[Model], data: object, name: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Invalid(name, explain(model, error)) from error


def explain(model: type[BaseModel], error: ValidationError) -> list[Problem]:
    """Pydantic's complaints as one problem for each place, with the nearest key for a misspelt one."""
    problems: dict[str, str] = {}
    for detail in error.errors():
        # A union reports once for each of its members, under the member's name.
        place = [str(part) for part in detail["loc"]]
        while len(place) > 1 and (place[-1] in ("int", "str", "[key]") or place[-1].startswith("list[")):
            place.pop()
        if detail["type"] == "extra_forbidden":
            message = f"unknown key. {suggest(place[-1], _keys_at(model, place[:-1]))}"
        elif detail["type"] == "missing":
            message = "this key is missing. Add it."
        elif detail["type"] in ("model_type", "dict_type"):
            message = "this should be a table of keys and values."
        else:
            # The value is not echoed, because it may be a key typed in the wrong place.
            message = f"{detail['msg'].removeprefix('Value error, ')}."
        problems.setdefault(".".join(place) or "top level", message)
    return [Problem(where, message) for where, message in problems.items()]


def _keys_at(shape: Any, place: list[str]) -> list[str]:
    origin, members = typing.get_origin(shape), typing.get_args(shape)
    if origin in (types.UnionType, typing.Union):
        return [key for member in members for key in _keys_at(member, place)]
    if origin in (dict, list):
        return _keys_at(members[-1], place[1:])
    fields = getattr(shape, "model_fields", {})
    if not place:
        return list(fields)
    return _keys_at(fields[place[0]].annotation, place[1:]) if place[0] in fields else []
