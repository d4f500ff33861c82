"""The room in a notebook: the projector's screen, with the teacher's controls."""

import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import traitlets

from ...core.validate import label, switch, whole
from ...ui import background, cells
from ...ui.widget import Box, Widget, source
from ..widgets.context import LessonContext
from . import classes, dialogs
from .activities.activity import Json
from .server import LOOPBACK, STATIC, OpenElsewhere, OpenRoom, addresses
from .session import Session

_REDRAW_SECONDS = 0.1
_PULSE_SECONDS = 30
_HANDOVER_SECONDS = 30
"""How long the kernel of a page that was reloaded may take to let go of its room."""
_Scratch = TemporaryDirectory[str] | None
_FOR_THE_ROLL = ("rename", "remove", "join", "undo_join", "settle", "let_in")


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
        self._answers = context.working.folder.path
        self.opened: OpenRoom | None = None
        self.latest: Session | None = None
        """That of the class whose room is open, or else was."""
        self._rehearsal: _Scratch = None
        self._dialog: Callable[[], Json | None] | None = None

    @property
    def session(self) -> Session:
        if self.opened is None:
            raise ValueError("The room is closed.")
        return self.opened.session

    def open_for(self, name: str | None, host: str) -> None:
        if not self.opened:
            self._open(classes.named(self._answers, self._class_names()[0] if name is None else name), host)

    def come_back(self, seconds: float = _HANDOVER_SECONDS) -> None:
        """Open the room again if it was cut off just now, by a reload or a restart."""
        with background.interrupting(), self.showing_errors():
            cut_off = [one for one in classes.known(self._answers) if one.was_just_cut_off(self.context.key)]
            try:
                if cut_off:
                    self.open_for(cut_off[0].name, cut_off[0].host)
            except OpenElsewhere:
                if seconds > 0:
                    again = threading.Timer(0.5, self.come_back, [seconds - 0.5])
                    again.daemon = True
                    again.start()
                raise

    def handle(self, do: str, /, **arguments: object) -> None:
        self.error = ""
        if do not in ("look", "names", "settle", "let_in"):
            self._dialog = None
        if do in _FOR_THE_ROLL:
            with self.session.changing():
                getattr(self.session.roll, do)(**arguments)
        else:
            super().handle(do, **arguments)
        self.draw()

    def on_look(self) -> None:
        """The teacher has unfolded the closed room, perhaps after joining another network."""

    def on_open(self, name: str, host: str, rehearse: bool = False) -> None:
        """A rehearsal has a class of its own, with its own code, in a folder that is thrown away."""
        if host not in self._hosts():
            raise ValueError(f"This computer no longer has the address {host}. Choose another.")
        if rehearse and not self.opened:
            scratch = TemporaryDirectory()
            self._open(classes.SchoolClass(Path(scratch.name), "Rehearsal"), host, scratch)
        self.open_for(name, host)

    def on_close(self) -> None:
        closing, self.opened = self.opened, None
        if closing:
            closing.session.changed.set()
            closing.close()
        if closing and self._rehearsal:
            self._rehearsal.cleanup()
            self.context.reveal(set())

    def on_start(self, key: str) -> None:
        self.session.start(key)

    def on_command(self, command: str, key: str = "", stage: str | None = None) -> None:
        if command == "new":
            self.on_ask("new_game")
        else:
            self.session.command(command, key, stage)

    def on_ask(self, about: str, **arguments: object) -> None:
        self._dialog = partial(getattr(dialogs, about), self.session.roll, **arguments)

    def on_dismiss(self) -> None:
        self.session.trouble = ""

    def on_lock(self, on: bool) -> None:
        self.session.school_class.change(locked=switch("on", on))

    def on_names(self, on: bool) -> None:
        self.session.school_class.change(named=switch("on", on))

    def draw(self) -> None:
        room = self.opened
        if room is None:
            self.frame = {"open": False, "classes": self._class_names(), "hosts": list(self._hosts().items())}
            return
        school_class = room.session.school_class
        place = {"address": room.address, "code": school_class.code, "url": room.url, "qr": room.qr_code}
        about = {"open": True, "moved": room.moved, "rehearsal": bool(self._rehearsal)}
        with room.session.lock:
            frame = room.session.frame() | {"dialog": self._asking(), "folder": str(school_class.folder)}
        self.frame = frame | place | about
        self.context.reveal(room.session.revealed())

    def _open(self, chosen: classes.SchoolClass, host: str, scratch: _Scratch = None) -> None:
        room = OpenRoom(self.context, chosen, host, self.port)
        self.latest = self.latest if scratch else room.session
        self._rehearsal = scratch
        self.opened = room
        self.error = ""
        background.start_thread(partial(self._keep_drawing, room))
        self.draw()

    def _asking(self) -> Json | None:
        if self.session.trouble:
            return dialogs.dialog("Trouble with the disk", self.session.trouble, way_out="OK")
        make, self._dialog = self._dialog, None  # it stays only while it has something to ask
        if make and (dialog := make()):
            self._dialog = make
            return dialog
        return None

    def _class_names(self) -> list[str]:
        return [known.name for known in classes.known(self._answers)] or [classes.DEFAULT_NAME]

    def _hosts(self) -> dict[str, str]:
        """The button's choices and their labels, with the one to suggest first."""
        offers = {host: f"Phones on this network ({name})" for host, name in addresses().items()}
        offers[LOOPBACK] = "This computer only"
        return offers if self.host == LOOPBACK else {self.host: "The address in the notebook"} | offers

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
                    if not room.session.school_class.was_left_open_today(self.context.key):
                        room.session.start_afresh()  # the laptop has slept through the night
                    room.session.school_class.path.touch()
            time.sleep(_REDRAW_SECONDS)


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
        session = self._view.latest
        return [one.name for one in list(session.roll.students.values())] if session else []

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
