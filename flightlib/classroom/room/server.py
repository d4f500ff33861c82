"""An open room, with its own web server. That has a thread, so it goes on while the kernel runs a cell."""

import asyncio
import ipaddress
import logging
import socket
import threading
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import filelock
import psutil
import segno
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from ...ui import background
from ...ui.widget import source
from ..widgets.context import LessonContext
from .classes import SchoolClass
from .phones import MESSAGE_BYTES, MOST_CONNECTIONS, Phone, redraw
from .session import Session

LOOPBACK = "127.0.0.1"
STATIC = Path(__file__).with_name("static")
_FORM = Path(__file__).parents[1] / "widgets" / "static"
_VIRTUAL = ("docker", "br", "veth", "vir", "vm", "vbox", "utun", "tun")
_TICK_SECONDS = 0.1
_PING_SECONDS = 45
_IDLE_SECONDS = 10


def addresses() -> dict[str, str]:
    """This machine's IPv4 addresses, the likeliest for a phone first, each with its interface."""
    states = psutil.net_if_stats()
    found = {}
    for interface, entries in psutil.net_if_addrs().items():
        if interface in states and states[interface].isup:
            for entry in entries:
                if entry.family == socket.AF_INET and not ipaddress.ip_address(entry.address).is_loopback:
                    found[entry.address] = interface

    def unlikeliness(host: str) -> tuple[bool, bool, bool]:
        number = ipaddress.ip_address(host)
        return found[host].lower().startswith(_VIRTUAL), number.is_link_local, not number.is_private

    return {host: found[host] for host in sorted(found, key=unlikeliness)}


def to_type(host: str, port: int) -> str:
    """What a student types to reach a room that listens here."""
    if host in ("0.0.0.0", "::"):
        host = next(iter(addresses()), LOOPBACK)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


@cache
def page_files() -> dict[str, tuple[str, str]]:
    """All that the server ever gives out, each with its type. No address leads to the disk."""
    styles = [source("table", "css", parts=["coach"]), (_FORM / "form.css").read_text("utf-8")]
    styles.append((STATIC / "phone.css").read_text("utf-8"))
    return {
        "": ("text/html", (STATIC / "phone.html").read_text("utf-8")),
        "phone.css": ("text/css", "\n".join(styles)),
        "phone.js": ("text/javascript", source("phone", "js", STATIC)),
        "form.js": ("text/javascript", source("form", "js", _FORM)),
        "table.js": ("text/javascript", source("table", "js", parts=["keeping", "fitting", "coach"])),
    }


class _Page(RequestHandler):
    def get(self, name: str = "") -> None:
        if name not in page_files():
            raise HTTPError(404)
        kind, text = page_files()[name]
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header(
            "Content-Security-Policy",
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
            f"connect-src ws://{self.request.host}; frame-ancestors 'none'",
        )
        self.write(text)


class OpenElsewhere(ValueError):
    pass


class OpenRoom:
    """Serves from when it is made until `close`, and holds its class's folder against any other kernel."""

    def __init__(self, context: LessonContext, chosen: SchoolClass, host: str, port: int) -> None:
        with ExitStack() as held:
            chosen.own_files.mkdir(parents=True, exist_ok=True)
            lock = filelock.FileLock(chosen.own_files / "lock", timeout=0, thread_local=False)
            try:
                held.enter_context(lock)
            except filelock.Timeout:
                raise OpenElsewhere(
                    f"The room of {chosen.name} is open in another tab or lesson. Close it there first."
                ) from None
            record = SchoolClass(chosen.folder, chosen.name)  # the last holder may have changed it
            self._sockets = [held.enter_context(one) for one in _listen(host, port, record.port)]
            port = self._sockets[0].getsockname()[1]
            self.moved = bool(record.port) and (record.host, record.port) != (host, port)
            self.session = Session(context, record)
            if not record.was_left_open_today(context.key):
                self.session.start_afresh()
            record.change(host=host, port=port, lesson=context.key)
            self._held = held.pop_all()
        self.address = to_type(host, port)
        self.url = f"http://{self.address}/{record.code}"
        self.qr_code = segno.make_qr(self.url, error="m").svg_inline(omitsize=True, border=4, light="#fff")
        self._stopping = threading.Event()
        self._thread = background.start_thread(self._run)

    def close(self) -> None:
        self._stopping.set()
        self._thread.join()
        with self._held:
            self.session.end()

    def _run(self) -> None:
        # Tornado needs a selector, which is not the default on Windows.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        phones: list[Phone] = []
        application = Application(
            [
                ("/socket", Phone, {"session": self.session, "phones": phones, "wrong": {}}),
                (r"/(?:\w{1,12}/?)?", _Page),
                (r"/(\w+\.\w+)", _Page),
            ],
            compress_response=True,
            log_function=lambda handler: None,  # a kernel would print it into the notebook
            websocket_max_message_size=MESSAGE_BYTES,
            websocket_ping_interval=_PING_SECONDS,
        )
        server = HTTPServer(
            application,
            max_body_size=MESSAGE_BYTES,
            idle_connection_timeout=_IDLE_SECONDS,
            body_timeout=_IDLE_SECONDS,
        )
        server.add_sockets(self._sockets)
        await self._keep_time(phones)
        server.stop()
        for phone in list(phones):
            phone.close(reason="The room is closed. This page will wake up when it opens again.")
        await server.close_all_connections()
        await asyncio.sleep(_TICK_SECONDS)  # for the phones to hear of it

    async def _keep_time(self, phones: list[Phone]) -> None:
        last_fault = ""
        while not self._stopping.is_set():
            try:
                if self.session.tick():
                    redraw(phones)
            except OSError as error:
                self.session.could_not_save(error)
            except Exception as fault:
                if repr(fault) != last_fault:
                    logging.getLogger(__name__).exception("The class's game could not go on.")
                last_fault = repr(fault)
            await asyncio.sleep(_TICK_SECONDS)


def _listen(host: str, port: int, last_port: int) -> list[socket.socket]:
    """Port 0 means the one that the class had last time if it is free, so that their phones find it again."""
    try:
        return bind_sockets(port or last_port, host, backlog=MOST_CONNECTIONS)
    except OSError as error:
        if last_port and not port:
            return _listen(host, 0, 0)
        place = f"{host}, port {port}" if port else host
        raise OSError(f"The room cannot listen on {place}: {error.strerror or error}.") from None
