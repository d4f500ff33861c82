"""The room's own web server. It has a thread to itself, so it goes on while the kernel runs a cell."""

import asyncio
import logging
import socket
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from ...ui.widget import source
from . import limits
from .phones import Phone, Phones
from .session import Session

STATIC = Path(__file__).with_name("static")
_FORM = Path(__file__).parents[1] / "widgets" / "static"
_TICK_SECONDS = 0.1
_PING_SECONDS = 45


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


def listen(host: str, port: int) -> list[socket.socket]:
    """Sockets that hold the port, or an OSError. A whole class may knock at once."""
    return bind_sockets(port, host, backlog=limits.MOST_CONNECTIONS)


class Server:
    """Serves from when it is made until `stop`."""

    def __init__(self, session: Session, sockets: list[socket.socket]) -> None:
        self._session = session
        self._sockets = sockets
        self._phones = Phones(session)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="flightlib room", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        # Tornado needs a selector, which is not the default on Windows.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()

        def redraw_phones() -> None:
            with suppress(RuntimeError):  # the room has just closed
                loop.call_soon_threadsafe(self._phones.redraw)

        self._session.redraw_phones = redraw_phones
        application = Application(
            [
                ("/socket", Phone, {"phones": self._phones}),
                (r"/(?:\w{1,12}/?)?", _Page),
                (r"/(\w+\.\w+)", _Page),
            ],
            compress_response=True,
            log_function=lambda handler: None,  # a kernel would print it into the notebook
            websocket_max_message_size=limits.MESSAGE_BYTES,
            websocket_ping_interval=_PING_SECONDS,
        )
        server = HTTPServer(
            application,
            max_body_size=limits.MESSAGE_BYTES,
            idle_connection_timeout=limits.SECONDS_TO_SAY_HELLO,
            body_timeout=limits.SECONDS_TO_SAY_HELLO,
        )
        server.add_sockets(self._sockets)
        await self._keep_time()
        server.stop()
        self._phones.dismiss()
        await server.close_all_connections()
        await asyncio.sleep(_TICK_SECONDS)  # for the phones to hear of it

    async def _keep_time(self) -> None:
        last_fault = ""
        while not self._stopping.is_set():
            try:
                self._session.tick()
            except Exception as fault:
                if repr(fault) != last_fault:
                    logging.getLogger(__name__).exception("The class's game could not go on.")
                last_fault = repr(fault)
            await asyncio.sleep(_TICK_SECONDS)
