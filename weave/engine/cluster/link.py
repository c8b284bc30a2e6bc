"""Lets a node call the methods of some of the driver's objects."""

import io
import pickle
import queue
import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener
from typing import Any

from weave.errors import Stopped


@dataclass(frozen=True)
class Handle:
    """Stands for an object of the driver's. On a node it arrives as a Remote."""

    number: int


@dataclass(frozen=True)
class Address:
    """Where the driver listens, and the key without which it answers nothing."""

    host: str
    port: int
    key: bytes


class Server:
    """The driver's end. Each connection has a thread."""

    def __init__(self, host: str) -> None:
        key = secrets.token_bytes(32)
        self._listener = Listener((host, 0), authkey=key, backlog=socket.SOMAXCONN)
        self.address = Address(host, int(self._listener.address[1]), key)
        self._objects: dict[int, object] = {}
        self._numbers = count()
        self._closed = False
        threading.Thread(target=self._accept, daemon=True).start()

    def share(self, value: object) -> Handle:
        handle = Handle(next(self._numbers))
        self._objects[handle.number] = value
        return handle

    def forget(self, handle: Handle) -> None:
        del self._objects[handle.number]

    def close(self) -> None:
        """A connection is what wakes the thread that waits for one."""
        self._closed = True
        with suppress(OSError):
            socket.create_connection((self.address.host, self.address.port), timeout=1).close()
        self._listener.close()

    def _accept(self) -> None:
        while not self._closed:
            with suppress(OSError, EOFError, AuthenticationError):
                connection = _without_delay(self._listener.accept())
                threading.Thread(target=self._serve, args=(connection,), daemon=True).start()

    def _serve(self, connection: Connection) -> None:
        with connection, suppress(OSError, EOFError, KeyError):
            while True:
                target, method, arguments = _receive(connection, self._objects.__getitem__)
                answer: tuple[object, BaseException | None]
                try:
                    answer = getattr(target, method)(*arguments), None
                except BaseException as error:
                    answer = None, error
                _send(connection, answer)


class Link:
    """A node's end. It is shared by threads, each of which borrows a connection for a call."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._idle = queue.SimpleQueue[Connection]()

    def remote(self, handle: Handle) -> Any:
        return Remote(self, handle)

    def call(self, handle: Handle, method: str, *arguments: object) -> Any:
        try:
            connection = self._borrow()
            _send(connection, (handle, method, arguments))
            value, error = _receive(connection, lambda number: self.remote(Handle(number)))
        except (OSError, EOFError):
            raise Stopped from None
        self._idle.put(connection)
        if error:
            raise error
        return value

    def _borrow(self) -> Connection:
        with suppress(queue.Empty):
            return self._idle.get_nowait()
        address = self._address
        return _without_delay(Client((address.host, address.port), authkey=address.key))


class Remote:
    """Each method that it does not have itself is called on the driver."""

    def __init__(self, link: Link, handle: Handle) -> None:
        self.link = link
        self.handle = handle

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("_"):
            raise AttributeError(method)
        return partial(self.link.call, self.handle, method)


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: object) -> int | None:
        handle = value.handle if isinstance(value, Remote) else value
        return handle.number if isinstance(handle, Handle) else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, content: bytes, find: Callable[[int], object]) -> None:
        super().__init__(io.BytesIO(content))
        self._find = find

    def persistent_load(self, number: int) -> object:
        return self._find(number)


def _send(connection: Connection, value: object) -> None:
    content = io.BytesIO()
    _Pickler(content).dump(value)
    connection.send_bytes(content.getvalue())


def _receive(connection: Connection, find: Callable[[int], object]) -> Any:
    return _Unpickler(connection.recv_bytes(), find).load()


def _without_delay(connection: Connection) -> Connection:
    """A long message is written in two parts, of which the second would wait 40 ms."""
    with socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as copy:
        copy.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection
