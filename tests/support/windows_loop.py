"""asyncio's own event loop for Windows, run on another system over a stand-in for its kernel."""

import os
import select
import socket
import sys
from importlib.util import find_spec, module_from_spec
from types import SimpleNamespace
from unittest.mock import MagicMock, patch


class Pretending:
    """A module, with some of its attributes changed."""

    def __init__(self, module, **changed):
        self._module = module
        vars(self).update(changed)

    def __getattr__(self, name):
        return getattr(self._module, name)


WINDOWS_SYS = Pretending(sys, platform="win32")


class CompletionPort:
    def __init__(self):
        self.operations = []

    def next_completed(self, _, milliseconds):
        for operation in self.operations:
            if operation.cancelled:
                return self._completed(operation)
        reading = [each for each in self.operations if not each.writes]
        writing = [each for each in self.operations if each.writes]
        readable, writable, _ = select.select(reading, writing, [], milliseconds / 1000)
        for operation in readable + writable:
            operation.perform()
            return self._completed(operation)
        return None

    def _completed(self, operation):
        self.operations.remove(operation)
        operation.pending = False
        return 0, 0, 0, operation.address


class Overlapped:
    def __init__(self, port):
        self._port, self.address = port, id(self)
        self.pending, self.cancelled, self._error = True, False, None

    def _start(self, handle, work, writes=False):
        self._handle, self._work, self.writes = handle, work, writes
        self._port.operations.append(self)

    def AcceptEx(self, listener, prepared):
        def accept():
            with socket.socket(fileno=os.dup(listener)) as listening, listening.accept()[0] as new:
                if error := new.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                    raise OSError(error, "The client has gone")
                os.dup2(new.fileno(), prepared)

        self._start(listener, accept)

    def WSARecv(self, handle, size, _):
        self._start(handle, lambda: os.read(handle, size))

    def WSARecvInto(self, handle, buffer, _):
        self._start(handle, lambda: os.readv(handle, [buffer]))

    def WSASend(self, handle, data, _):
        self._start(handle, lambda: os.write(handle, data), writes=True)

    def fileno(self):
        return self._handle

    def perform(self):
        try:
            self._result = self._work()
        except OSError as error:
            self._error = error.args

    def cancel(self):
        self.cancelled = True

    def getresult(self):
        if self._error:
            raise WindowsConnectionError(*self._error)
        return self._result


class WindowsConnectionError(OSError):
    winerror = 64


def windows_events():
    port = CompletionPort()
    kernel = SimpleNamespace(
        Overlapped=lambda _: Overlapped(port),
        CreateIoCompletionPort=lambda *_: 1,
        GetQueuedCompletionStatus=port.next_completed,
        INVALID_HANDLE_VALUE=-1,
        SO_UPDATE_ACCEPT_CONTEXT=socket.SO_KEEPALIVE,
        ERROR_NETNAME_DELETED=WindowsConnectionError.winerror,
        ERROR_OPERATION_ABORTED=995,
    )
    modules = {
        "sys": WINDOWS_SYS,
        "_overlapped": kernel,
        "_winapi": MagicMock(INFINITE=2**32 - 1),
        "msvcrt": MagicMock(),
        "asyncio.windows_utils": MagicMock(),
    }
    spec = find_spec("asyncio.windows_events")
    with patch.dict(sys.modules, modules):
        spec.loader.exec_module(module := module_from_spec(spec))
    return module
