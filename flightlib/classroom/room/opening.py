"""An open room: a session with its server, which holds its class's folder against any other kernel."""

import socket
from contextlib import ExitStack

import filelock
import segno

from ..widgets.context import LessonContext
from . import addresses
from .classes import SchoolClass
from .server import Server, listen
from .session import Session


class OpenElsewhere(ValueError):
    pass


class OpenRoom:
    """With port 0 it takes the port that the class had last time, so that their phones find it again."""

    def __init__(self, context: LessonContext, chosen: SchoolClass, host: str, port: int) -> None:
        with ExitStack() as held:
            chosen.own_files.mkdir(parents=True, exist_ok=True)
            try:
                held.enter_context(
                    filelock.FileLock(chosen.own_files / "lock", timeout=0, thread_local=False)
                )
            except filelock.Timeout:
                raise OpenElsewhere(
                    f"The room of {chosen.name} is open in another tab or lesson. Close it there first."
                ) from None
            # The last holder may have changed the record since it was read.
            self.school_class = SchoolClass(chosen.folder, chosen.name)
            record = self.school_class.record
            sockets = _sockets(host, port, record["port"])
            for one in sockets:
                held.enter_context(one)
            port = sockets[0].getsockname()[1]
            self.moved = bool(record["port"]) and (record["host"], record["port"]) != (host, port)
            self.session = Session(context, self.school_class)
            record.set(host=host, port=port, lesson=context.key)
            held.callback(Server(self.session, sockets).stop)
            self._held = held.pop_all()
        self.address = addresses.to_type(host, port)
        self.code: str = record["code"]
        self.url = f"http://{self.address}/{self.code}"
        self.qr_code = segno.make_qr(self.url, error="m").svg_inline(omitsize=True, border=4, light="#fff")

    def close(self) -> None:
        with self._held:
            self.session.end()


def _sockets(host: str, port: int, last_port: int) -> list[socket.socket]:
    try:
        return listen(host, port or last_port)
    except OSError as error:
        if last_port and not port:
            return _sockets(host, 0, 0)
        place = f"{host}, port {port}" if port else host
        raise OSError(f"The room cannot listen on {place}: {error.strerror or error}.") from None
