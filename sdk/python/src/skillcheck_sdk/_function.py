"""One function of a provider."""

import inspect
import json
from collections.abc import Callable
from typing import Any, get_type_hints

from . import _types, _wire


class Error(Exception):
    """A failure that a provider means to report. The user sees its message and no traceback."""


class Function:
    """A Python function whose hints have been checked and described."""

    def __init__(self, run: Callable[..., Any]) -> None:
        self.name = run.__name__
        self._run = run
        try:
            self._params, self.result = _hints_of(run)
            self.description = (
                _wire.field(1, self.name)
                + _wire.field(2, inspect.getdoc(run) or "")
                + _wire.field(3, *_types.describe_fields(self._params))
                + _wire.field(4, _types.describe(self.result))
            )
        except TypeError as error:
            raise TypeError(f"function {self.name}: {error}") from None

    def call(self, args: list[bytes]) -> bytes:
        """Run the function on JSON arguments and return its result as JSON."""
        if len(args) != len(self._params):
            raise Error(f"{self.name} takes {len(self._params)} arguments, not {len(args)}")
        try:
            values = [
                _types.convert(json.loads(arg), hint, name)
                for arg, (name, hint) in zip(args, self._params.items(), strict=True)
            ]
        except (TypeError, ValueError) as error:
            raise Error(str(error)) from None
        return _types.encode(self._run(*values))


def is_deferred(run: Callable[..., Any]) -> bool:
    """Return whether calling a function does not yet run its body."""
    tests = (inspect.iscoroutinefunction, inspect.isgeneratorfunction, inspect.isasyncgenfunction)
    return any(test(run) for test in tests)


def _hints_of(run: Callable[..., Any]) -> tuple[dict[str, Any], Any]:
    if is_deferred(run):
        raise TypeError("it must return its value, not await or yield it")
    hints, params = get_type_hints(run), inspect.signature(run).parameters
    for name in [*params, "return"]:
        if name not in hints:
            raise TypeError(f"{name} has no type hint")
    for name, param in params.items():
        if param.kind not in (param.POSITIONAL_ONLY, param.POSITIONAL_OR_KEYWORD):
            raise TypeError(f"{name} must be an ordinary positional parameter")
    return {name: hints[name] for name in params}, hints["return"]
