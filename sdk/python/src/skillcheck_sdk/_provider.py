"""The provider that an author builds."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from . import _types, _wire
from ._function import Error, Function, is_deferred

_Callable = TypeVar("_Callable", bound=Callable[..., Any])


class Provider:
    """A set of functions and what they need.

    settings is an instance of a dataclass. Its fields are overwritten by those in the pack's
    [provider.NAME.settings] before any call, and an unknown key is an error.

    env names the environment variables that the provider reads. A final * stands for any ending.
    Those that the user allows are set before setup runs.
    """

    def __init__(self, *, settings: object = None, env: Sequence[str] = ()) -> None:
        if isinstance(settings, type):
            raise TypeError(f"settings must be an instance: write {settings.__name__}()")
        self._settings = settings
        self._env = env
        self._functions: dict[str, Function] = {}
        self._setups: list[Callable[[], None]] = []

    def function(self, run: _Callable) -> _Callable:
        """Make a function available as PROVIDER.name, documented by its docstring.

        Its parameters and its result need type hints: str, int, float, bool, Any, Skill, Trace
        or Item, or a list, a dict with str keys or a dataclass of those. Several calls may run
        at once, each in a thread.
        """
        if run.__name__ in self._functions:
            raise TypeError(f'the name "{run.__name__}" is used twice')
        self._functions[run.__name__] = Function(run)
        return run

    def setup(self, run: Callable[[], None]) -> Callable[[], None]:
        """Have a function run once before the first call, with settings and env in place.

        Several run in the order in which they were added.
        """
        if is_deferred(run):
            raise TypeError(f"setup {run.__name__}: it must do its work, not await or yield")
        self._setups.append(run)
        return run

    def call(self, name: str, *args: object) -> Any:
        """Run a function as skillcheck would, but in this process and without setup.

        Arguments and result are encoded, checked and decoded. It is for tests.
        """
        function = self._find(name)
        reply = function.call([_types.encode(arg) for arg in args])
        return _types.convert(json.loads(reply), function.result, f"the result of {name}")

    def serve(self) -> NoReturn:
        """Answer skillcheck's requests until it ends the process.

        Nothing may be printed to stdout before this. What is printed afterwards, to either
        stream, is shown to the user if the provider fails.
        """
        token = os.environ.pop("SKILLCHECK_PROVIDER_TOKEN", "")
        if not token:
            sys.exit(
                "this is a provider, which skillcheck starts; "
                f"try: skillcheck plugin verify {sys.argv[0]}"
            )
        # gRPC reads these when it is imported. They keep it quiet when a function runs a program.
        os.environ.update(GRPC_ENABLE_FORK_SUPPORT="0", GRPC_VERBOSITY="ERROR")
        from ._server import serve

        serve(token, {"Describe": self._describe, "Configure": self._configure, "Call": self._call})

    def _find(self, name: str) -> Function:
        if name not in self._functions:
            raise Error(f'unknown function "{name}"')
        return self._functions[name]

    def _describe(self, _: bytes) -> bytes:
        functions = (function.description for function in self._functions.values())
        return _wire.field(1, *functions) + _wire.field(2, *self._env)

    def _configure(self, request: bytes) -> bytes:
        fields = _wire.parse(request)
        for variable in fields[2]:
            name, _, value = os.fsdecode(variable).partition("=")
            os.environ[name] = value
        kind: type = type(self._settings)
        known = {} if self._settings is None else _types.members(kind)
        for key, setting in json.loads(b"".join(fields[1])).items():
            if key not in known:
                raise Error(f'unknown setting "{key}"')
            attribute, hint = known[key]
            try:
                setattr(self._settings, attribute, _types.convert(setting, hint, f"setting {key}"))
            except TypeError as error:
                raise Error(str(error)) from None
        for setup in self._setups:
            setup()
        return b""

    def _call(self, request: bytes) -> bytes:
        fields = _wire.parse(request)
        return _wire.field(1, self._find(b"".join(fields[1]).decode()).call(fields[2]))
