"""The room in a notebook: the projector's screen, with the teacher's controls."""

import threading
import time
from pathlib import Path
from typing import Any

import traitlets

from ...core.validate import label, switch, whole
from ...ui import background, cells
from ...ui.widget import Box, Widget, source
from ..widgets.context import LessonContext
from . import addresses, classes
from .opening import OpenElsewhere, OpenRoom
from .server import STATIC
from .session import Session

_REDRAW_SECONDS = 0.15
_PULSE_SECONDS = 30
_HANDOVER_SECONDS = 30
"""How long the kernel of a page that was reloaded may take to let go of its room."""


class RoomView(Widget):
    _esm = source("projector", "js", STATIC, parts=["charts"])
    _css = source("projector", "css", STATIC, parts=["charts"])
    pulse = traitlets.Int().tag(sync=True)
    """Changes while the room is open, so that Jupyter never takes the kernel for idle."""

    def __init__(self, context: LessonContext, host: str, port: int) -> None:
        super().__init__()
        self.context = context
        self.host = host
        self.port = port
        self.opened: OpenRoom | None = None
        self.latest: OpenRoom | None = None
        """The room that is open, or else the one that was."""

    @property
    def session(self) -> Session:
        if self.opened is None:
            raise ValueError("The room is closed.")
        return self.opened.session

    def open_for(self, name: str | None, host: str) -> None:
        if self.opened:
            return
        if name is None:
            name = next((known.name for known in classes.known(self._answers)), classes.DEFAULT_NAME)
        self.opened = OpenRoom(self.context, classes.named(self._answers, name), host, self.port)
        self.latest = self.opened
        self.error = ""
        self.draw()
        threading.Thread(target=self._keep_drawing, args=(self.opened,), daemon=True).start()

    def come_back(self) -> None:
        """Open the room again if it was cut off just now, by a reload or a restart."""
        if not self._reopened():
            threading.Thread(target=self._wait_for_handover, daemon=True).start()

    def handle(self, do: str, /, **arguments: Any) -> None:
        self.error = ""
        super().handle(do, **arguments)
        self.draw()

    def on_look(self) -> None:
        """The teacher has unfolded the closed room, perhaps after joining another network."""

    def on_open(self, name: str, host: str) -> None:
        if host not in [offer["host"] for offer in self._hosts()]:
            raise ValueError(f"This computer no longer has the address {host}. Choose another.")
        self.open_for(name, host)

    def on_close(self) -> None:
        if self.opened:
            closing = self.opened
            self.opened = None
            closing.close()
            closing.session.changed.set()

    def on_start(self, key: str) -> None:
        self.session.start(key)

    def on_command(self, command: str, key: str = "", stage: str | None = None) -> None:
        self.session.command(command, key, stage)
        if prediction := self.session.revealed:
            self.context.reveal(prediction)

    def on_lock(self, on: bool) -> None:
        self.session.switch("locked", switch("on", on))

    def on_names(self, on: bool) -> None:
        self.session.switch("named", switch("on", on))

    def on_rename(self, student: str, name: str) -> None:
        self.session.rename(student, name)

    def on_remove(self, student: str) -> None:
        self.session.remove(student)

    def on_unite(self, student: str) -> None:
        self.session.unite(student)

    def draw(self) -> None:
        if room := self.opened:
            place = {"address": room.address, "code": room.code, "url": room.url, "qr": room.qr_code}
            about = {"open": True, "moved": room.moved, "folder": str(room.school_class.folder)}
            self.frame = room.session.frame() | place | about
        else:
            names = [known.name for known in classes.known(self._answers)] or [classes.DEFAULT_NAME]
            self.frame = {"open": False, "classes": names, "hosts": self._hosts()}

    @property
    def _answers(self) -> Path:
        return self.context.working.folder.path

    def _hosts(self) -> list[dict[str, str]]:
        """The button's choices, with the one to suggest first."""
        offers = {host: f"Phones on this network ({name})" for host, name in addresses.on_the_network()}
        offers[addresses.LOOPBACK] = "This computer only, to try it out"
        if self.host != addresses.LOOPBACK:
            offers = {self.host: "The address in the notebook"} | offers
        return [{"host": host, "label": words} for host, words in offers.items()]

    def _keep_drawing(self, room: OpenRoom) -> None:
        """On a thread of its own, so that a busy widget never holds up a phone."""
        last_pulse = time.monotonic()
        while self.opened is room:
            changed = room.session.changed.wait(_PULSE_SECONDS)
            room.session.changed.clear()
            with background.interrupting(), self.showing_errors():
                if self.opened is room and changed:
                    self.draw()
                if self.opened is room and time.monotonic() - last_pulse >= _PULSE_SECONDS:
                    last_pulse = time.monotonic()
                    self.pulse += 1
                    room.school_class.note_use()
            time.sleep(_REDRAW_SECONDS)

    def _reopened(self) -> bool:
        """False if the room is still held by another kernel."""
        with background.interrupting(), self.showing_errors():
            for known in classes.known(self._answers):
                if known.was_cut_off_in(self.context.key):
                    try:
                        self.open_for(known.name, known.record["host"])
                    except OpenElsewhere as error:
                        self.show_error(error)
                        return False
                    break
        return True

    def _wait_for_handover(self) -> None:
        deadline = time.monotonic() + _HANDOVER_SECONDS
        while time.monotonic() < deadline and not self._reopened():
            time.sleep(0.5)


class Room(Box):
    """A lesson's live room, as `Lesson.room` gives it.

    >>> from flightlib import classroom, plucky_pilots
    >>> room = classroom.Lesson(plucky_pilots.table()).room()
    >>> room.url, room.students
    (None, [])
    """

    def __init__(self, view: RoomView) -> None:
        self._view = view
        super().__init__("fl-stack", view)

    def __del__(self) -> None:
        """ipywidgets would call `close`. But a room that ends with its kernel is meant to come back."""

    def open(self, class_name: str | None = None) -> None:
        """Start to listen. If the room is open already, nothing happens.

        Args:
            class_name: Which class is in the room. By default it is the last one, or "My class".
        """
        if self.comm is None:  # ipywidgets has a method of this name too, which its constructor calls
            super().open()
            return
        with background.interrupting():
            self._view.open_for(class_name, self._view.host)

    def close(self) -> None:
        """Stop listening. All is kept, and the room can be opened again."""
        with background.interrupting():
            self._view.on_close()
            self._view.draw()

    @property
    def url(self) -> str | None:
        """What the QR code holds. None while the room is closed."""
        return self._view.opened.url if self._view.opened else None

    @property
    def students(self) -> list[str]:
        """The names of those who have joined, in that order."""
        return self._view.latest.session.names if self._view.latest else []

    @property
    def folder(self) -> Path | None:
        """The class's answer files, for `flightlib grade`. None until the room is first opened."""
        return self._view.latest.school_class.folder if self._view.latest else None


_rooms: dict[tuple[Path, str], tuple[Room, RoomView]] = {}


def room_for(context: LessonContext, host: str, port: int) -> Room:
    """The lesson's one room in this kernel. A new host or port holds from when it is next opened."""
    label("host", host, 253)
    port = whole("port", port, 0, 65535)
    place = (context.working.folder.path, context.key)
    is_new = place not in _rooms
    if is_new:
        view = RoomView(context, host, port)
        _rooms[place] = Room(view), view
    room, view = _rooms[place]
    with background.interrupting():
        view.context = context
        view.host = host
        view.port = port
        if view.opened:
            view.session.follow(context)
        view.draw()
    if is_new and cells.running():
        view.come_back()
    return room
