"""The websocket between the room and one phone.

The phone first says {"do": "hello", "code": ..., "secret": ...}. Any later message has a "do", the "stage"
of the screen that it was meant for, and perhaps an "id". The room answers each id with {"answered": id,
"error": ...} once the change is on the disk, and adds a "screen" whenever that has changed.
"""

import asyncio
import json
import logging
import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..widgets import form
from ..widgets.form import words
from . import limits
from .activities.activity import Screen
from .limits import Allowance
from .session import Session, as_message

_FOR_GOOD = 4000
"""A close code after which the page does not connect again by itself."""
_FOR_NOW = 4001
_MOST_UNSENT = 200


class Phones:
    """Every open connection. It is used on the server's thread alone."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.connected: dict[Phone, None] = {}
        """The oldest first."""
        self.wrong_codes: defaultdict[str, Allowance] = defaultdict(
            lambda: Allowance(limits.WRONG_CODES_AT_ONCE, limits.WRONG_CODES_A_SECOND)
        )

    def of(self, student: str) -> list["Phone"]:
        return [phone for phone in self.connected if phone.student == student]

    def redraw(self) -> None:
        for phone in list(self.connected):
            phone.show()

    def dismiss(self) -> None:
        for phone in list(self.connected):
            phone.close(_FOR_NOW, "The room is closed. This page will wake up when it opens again.")


class Phone(WebSocketHandler):
    def initialize(self, phones: Phones) -> None:
        self.student = ""
        self._phones = phones
        self._session = phones.session
        self._secret = ""
        self._has_code = False
        self._was_removed = False
        self._allowance = Allowance(limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND)
        self._last_screen: dict[str, Any] | None = None
        self._unsent = 0
        self._behind = False

    def get_compression_options(self) -> dict[str, Any]:
        """A board shrinks to a seventh, which matters when thirty phones share one access point."""
        return {"compression_level": 1}

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        if len(self._phones.connected) >= limits.MOST_CONNECTIONS and not self._make_way():
            self.close(_FOR_NOW, f"The room is full: it takes {limits.MOST_CONNECTIONS} connections.")
            return
        self._phones.connected[self] = None
        asyncio.get_running_loop().call_later(limits.SECONDS_TO_SAY_HELLO, self._close_if_silent)

    def on_close(self) -> None:
        self._phones.connected.pop(self, None)
        self._become("")

    async def on_message(self, message: str | bytes) -> None:
        if self not in self._phones.connected:
            return
        reply: dict[str, Any] = {"error": ""}
        try:
            allowed = self._allowance.take()
            arguments = _parsed(message)
            reply["answered"] = arguments.pop("id", None)
            if not allowed:
                raise ValueError(f"Too fast: the room takes {limits.MESSAGES_A_SECOND} messages a second.")
            self._act(arguments.pop("do"), arguments.pop("stage", None), arguments)
        except ValueError as error:
            self._send(reply | {"error": str(error)})
        except OSError:
            self._send(reply | {"error": "That could not be saved on the teacher’s computer. Try again."})
        except Exception:
            # Its words might hold a hidden card, so they stay on the teacher's machine.
            logging.getLogger(__name__).exception("The room could not act on a phone's message.")
            self._send(reply | {"error": "Something went wrong in the room. Tell your teacher."})
        else:
            self.show(reply)
            self._show_other_tabs()
        await asyncio.sleep(0)  # the other phones get a turn before this one's next message

    def show(self, reply: dict[str, Any] | None = None) -> None:
        """Send the screen, if it has changed. A slow phone skips screens, and then gets the newest."""
        if not self._secret:
            return
        if self._unsent and reply is None:
            self._behind = True
            return
        self._behind = False
        screen = self._screen()
        message = dict(reply or {})
        if screen != self._last_screen:
            message["screen"] = _without_repeats(screen, self._last_screen)
            self._last_screen = screen
        if message:
            self._send(message)

    def _show_other_tabs(self) -> None:
        if not self.student:
            return
        for tab in self._phones.of(self.student):
            if tab is not self:
                tab.show()

    def _act(self, do: str, stage: object, arguments: dict[str, Any]) -> None:
        if do == "hello" and not self._secret:
            secret = _text(arguments, "secret")
            if not re.fullmatch("[0-9a-f]{32}", secret):
                raise ValueError("A phone's secret must be 32 hexadecimal digits.")
            self._secret = secret
            try:
                if not self._session.owner_of(secret) and _text(arguments, "code"):
                    self._try_code(_text(arguments, "code"))
            finally:
                self.show()
        elif not self._secret:
            raise ValueError("Say hello first.")
        elif do == "ping":
            return
        elif self.student:
            if do != "join":
                self._session.receive(self.student, stage, do, arguments)
        elif do == "code":
            self._try_code(_text(arguments, "value"))
        elif do == "join" and self._has_code:
            self._session.join(_text(arguments, "value"), self._secret)
        else:
            raise ValueError("Join the room first.")

    def _try_code(self, code: str) -> None:
        wrong_codes = self._phones.wrong_codes[self.request.remote_ip or ""]
        if wrong_codes.used_up:
            raise ValueError("There have been too many wrong codes. Wait a moment, and try again.")
        if not self._session.is_code(code):
            wrong_codes.take()
            raise ValueError("That is not this room’s code. It is on the big screen.")
        self._has_code = True

    def _screen(self) -> dict[str, Any]:
        self._become(self._session.owner_of(self._secret))
        screen = self._session.screen(self.student) or self._door()
        return screen | {"title": self._session.title if self._has_code else ""}

    def _door(self) -> dict[str, Any]:
        if not self._has_code:
            asking = form.entry("Room code", "Go on", "code", hint="from the big screen")
            return as_message(Screen([words("Join the room", "big"), asking]), "code")
        removed = words("Your teacher has taken you out of the room.", "note") if self._was_removed else None
        parts = [
            words("Join the room", "big"),
            removed,
            form.entry("Your name", "Join", "join", hint="as your teacher knows it"),
            words("Your answers are kept on your teacher’s computer, and nowhere else.", "quiet"),
        ]
        return as_message(Screen(parts), "name")

    def _become(self, student: str) -> None:
        if student == self.student:
            return
        if self.student:
            self._session.connected(self.student, -1)
            self._was_removed = not student
        self.student = student
        if student:
            self._has_code = True
            self._session.connected(student, +1)
            others = [phone for phone in self._phones.of(student) if phone is not self]
            for oldest in others[: 1 - limits.TABS_PER_STUDENT]:
                oldest.send_away("You have the room open in another tab. Reload this one to use it.")

    def send_away(self, why: str) -> None:
        self.close(_FOR_GOOD, why)
        self.on_close()

    def _make_way(self) -> bool:
        """Connections that never joined must not keep a student out."""
        for stranger in self._phones.of("")[:1]:
            stranger.send_away("The room is very busy. Reload this page to try again.")
            return True
        return False

    def _close_if_silent(self) -> None:
        if not self._secret:
            self.close(_FOR_NOW, "Say hello first.")

    def _send(self, message: dict[str, Any]) -> None:
        if self._unsent >= _MOST_UNSENT:
            self.close(_FOR_NOW, "This phone has fallen too far behind.")
            self.on_close()
            return
        with suppress(WebSocketClosedError):
            sending = self.write_message(json.dumps(message))
            self._unsent += 1
            sending.add_done_callback(self._sent)

    def _sent(self, sending: "asyncio.Future[None]") -> None:
        self._unsent -= 1
        failed = sending.cancelled() or sending.exception()
        if self._behind and not failed and self in self._phones.connected:
            self.show()


def _parsed(message: str | bytes) -> dict[str, Any]:
    try:
        arguments = json.loads(message)
        json.dumps(arguments, ensure_ascii=False).encode()  # half of a character could not be saved
    except (ValueError, RecursionError):
        raise ValueError("A message must be JSON.") from None
    if not isinstance(arguments, dict) or not isinstance(arguments.get("do"), str):
        raise ValueError("A message must say what to do.")
    return arguments


def _text(arguments: dict[str, Any], name: str) -> str:
    text = arguments.get(name, "")
    if not isinstance(text, str):
        raise ValueError(f"The {name} must be text.")
    return text


def _without_repeats(screen: dict[str, Any], last: dict[str, Any] | None) -> dict[str, Any]:
    """A vote changes one button, and need not bring the whole board again."""
    if last and screen["picture"] and screen["picture"] == last["picture"]:
        return screen | {"picture": "same"}
    return screen
