"""The gRPC server and the handshake of go-plugin."""

import hmac
import os
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NoReturn
from urllib.parse import quote

import grpc

from ._function import Error

_SERVICE = "skillcheck.provider.v1.Provider"
_PROTOCOL_VERSION = 1
_MAX_MESSAGE_BYTES = 256 << 20
_MAX_CALLS_AT_ONCE = 256


def serve(token: str, methods: dict[str, Callable[[bytes], bytes]]) -> NoReturn:
    """Serve methods that take and return encoded messages."""
    server = grpc.server(
        ThreadPoolExecutor(_MAX_CALLS_AT_ONCE),
        options=[("grpc.max_receive_message_length", _MAX_MESSAGE_BYTES)],
    )
    handlers: dict[str, grpc.RpcMethodHandler[bytes, bytes]] = {
        name: grpc.unary_unary_rpc_method_handler(_guarded(token, method))
        for name, method in methods.items()
    }
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(_SERVICE, handlers)])
    if os.name == "nt":
        network, address = "tcp", f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    else:
        network, address = "unix", os.path.join(os.environ["PLUGIN_UNIX_SOCKET_DIR"], "socket")
        server.add_insecure_port(f"unix:{quote(os.fsencode(address))}")  # gRPC reads it as a URI.
    server.start()
    # skillcheck may call as soon as it has the line, so prints are redirected first.
    stdout, sys.stdout = sys.stdout, sys.stderr
    stdout.flush()
    # The path goes out as the file system spells it, whatever the encoding of stdout.
    os.write(stdout.fileno(), os.fsencode(f"1|{_PROTOCOL_VERSION}|{network}|{address}|grpc\n"))
    server.wait_for_termination()
    sys.exit(1)


def _guarded(
    token: str, method: Callable[[bytes], bytes]
) -> Callable[[bytes, grpc.ServicerContext], bytes]:
    """Admit only skillcheck's requests, and give errors and crashes their status."""

    def handle(request: bytes, context: grpc.ServicerContext) -> bytes:
        given = str(dict(context.invocation_metadata()).get("skillcheck-token", ""))
        if not hmac.compare_digest(given.encode(), token.encode()):
            context.abort(grpc.StatusCode.UNAUTHENTICATED, "wrong token")
        try:
            return method(request)
        except Error as error:
            context.abort(grpc.StatusCode.ABORTED, _sendable(str(error)))
        except BaseException as error:  # sys.exit would end only this thread, and never answer.
            _print_authors_traceback(error)
            context.abort(grpc.StatusCode.INTERNAL, _sendable(f"{type(error).__name__}: {error}"))

    return handle


def _sendable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _print_authors_traceback(error: BaseException) -> None:
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
        frames = frames.tb_next
    sys.stderr.write("".join(traceback.format_exception(type(error), error, frames)))
