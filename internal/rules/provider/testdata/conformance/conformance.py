"""The Python subject of the conformance cases. main.go is its twin."""

import os
import threading
from dataclasses import dataclass
from typing import Any

from skillcheck_sdk import Error, Item, Provider, Skill, Trace


@dataclass
class Record:
    label: str
    count: int
    weight: float
    good: bool
    tags: list[str]
    sizes: dict[str, int]
    extra: Any


@dataclass
class Settings:
    greeting: str = "hello"
    times: int = 1


settings = Settings()
provider = Provider(settings=settings, env=["CONFORMANCE_*"])
meeting = threading.Barrier(4)


@provider.setup
def repeat_greeting() -> None:
    if settings.times < 0:
        raise Error("times is negative")
    settings.greeting *= settings.times


@provider.function
def echo(value: Record) -> Record:
    """Returns its argument."""
    return value


@provider.function
def size(text: str) -> int:
    """Counts characters."""
    return len(text)


@provider.function
def files(skill: Skill) -> list[Item]:
    """Lists a skill's files."""
    return [Item(path=path, line=i, text=skill.name) for i, path in enumerate(skill.files, 1)]


@provider.function
def skill(skill: Skill) -> Skill:
    """Returns the skill."""
    return skill


@provider.function
def trace(trace: Trace) -> Trace:
    """Returns the trace."""
    return trace


@provider.function
def greet() -> str:
    """Returns what setup made."""
    return settings.greeting


@provider.function
def getenv(name: str) -> str:
    """Returns a variable."""
    return os.environ.get(name, "")


@provider.function
def meet(wait: bool) -> bool:
    """Waits for three other calls."""
    if wait:
        meeting.wait()
    return wait


@provider.function
def misbehave(way: str) -> bool:
    """Fails in the named way."""
    print("about to", way)
    if way == "refuse":
        raise Error("no thanks")
    if way == "panic":
        raise RuntimeError("out of cheese")
    if way == "exit":
        os._exit(3)
    if way == "hang":
        threading.Event().wait()
    return True
