"""One class in one lesson. It knows neither the network nor the widget, which both call it."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict

from ...core.text import quote
from ..markdown import for_script
from ..marking import scoring
from ..students.answers import Answers
from ..students.joining import both_texts
from ..widgets.context import LessonContext
from .activities import EXPLAIN, LOBBY, offers
from .activities.activity import Activity, Classroom, Json, text_in
from .classes import Record, SchoolClass
from .roll import Roll


class _Lesson(Record):
    activity: str = LOBBY
    asked: Sequence[str] = []


class Session:
    """Any thread may call it. When a call returns, whatever it changed is on the disk."""

    def __init__(self, context: LessonContext, school_class: SchoolClass) -> None:
        self.school_class = school_class
        self.lock = threading.RLock()
        """To be held by whoever uses the roll."""
        self.roll = Roll(school_class)
        self.online: dict[object, str] = {}
        """The id of the phone at each connection."""
        self.trouble = " ".join(self.roll.folder.damaged)
        """What the teacher has yet to be told."""
        self.changed = threading.Event()
        """Set whenever the projector may be out of date."""
        self._phones_are_behind = False
        self._lesson = _Lesson(school_class.own_files / context.key / "lesson.json")
        self.follow(context)

    def follow(self, context: LessonContext) -> None:
        """Take up the lesson as it is now, since a cell that is run again may bring other questions."""
        with self.changing():
            self._context = context
            self.title = context.unit.title if context.unit else context.key
            self._offers = offers(context.unit, has_game=context.table is not None)
            self._made: dict[str, Activity] = {}
            key = self._lesson.activity
            self._activity = self._ready(key if key in self._offers else LOBBY)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Change something that any screen may show."""
        with self.lock:
            self._phones_are_behind = True
            self.changed.set()
            yield

    def could_not_save(self, error: OSError) -> None:
        self.trouble = f"Work cannot be saved in {self.school_class.folder}: {error.strerror or error}."
        self.changed.set()

    def tick(self) -> bool:
        """Let time pass, and say whether the phones must be redrawn."""
        with self.lock:
            behind = self._phones_are_behind or self._activity.tick()
            self._phones_are_behind = False
        if behind:
            self.changed.set()
        return behind

    # For phones

    def screen(self, student: Answers) -> Json:
        """All that this student's phone may know."""
        return self._activity.screen(student).message(self._stage) | {"name": student.name}

    def receive(self, student: Answers, stage: object, do: str, arguments: Mapping[str, object]) -> None:
        """Act on a student's message, if it was meant for what is going on now."""
        if do == "write":
            self._write(student, str(stage).partition("/")[0], arguments)
        elif stage == self._stage:
            self._activity.receive(student, do, arguments)
        elif do not in ("tick", "narrow"):  # the page sends these by itself
            raise ValueError("The class has moved on, so that was not counted.")

    def _write(self, student: Answers, lesson: str, arguments: Mapping[str, object]) -> None:
        """A phone that was offline may bring an explanation much later, even in another lesson."""
        key = text_in(arguments, "key")
        lessons = {path.parent.name: path for path in self.school_class.own_files.glob("*/lesson.json")}
        if not key.startswith(EXPLAIN) or lesson not in lessons or key not in _Lesson(lessons[lesson]).asked:
            raise ValueError("The class has not been asked that question.")
        name = key.removeprefix(EXPLAIN)
        with self.roll.changing(student.id) as answers:
            work = answers.lesson(lesson)
            saved = work.explanations.get(name, "")
            scoring.record_explanation(work, name, text_in(arguments, "value"))
            if saved and saved != arguments.get("replaces", saved):  # another phone has written meanwhile
                work.explanations[name] = both_texts(saved, work.explanations.get(name, ""))

    # For the teacher

    def start(self, key: str) -> None:
        """Put an activity on every screen. It goes on from where it was left."""
        if key not in self._offers:
            raise ValueError(f"This lesson has no activity {quote(key)}.")
        activity = self._ready(key)
        with self.changing():
            self._lesson.change(activity=key, asked=sorted({*self._lesson.asked, key}))
            self._activity = activity

    def command(self, do: str, key: str, stage: str | None = None) -> None:
        """Press a control of the activity. One that was aimed at an earlier `stage` is dropped."""
        handler = getattr(self._activity, f"teacher_{do}", None)
        if handler is None or stage not in (None, self._stage):
            return
        self._activity.prepare(do)
        with self.changing():
            handler(key)

    def start_afresh(self) -> None:
        """Whoever comes next finds the room unlocked and anonymous, and no answer on show."""
        with self.changing():
            self.school_class.change(locked=False, named=False)
            for key in self._offers.keys() & self._lesson.asked:
                with suppress(ValueError):  # a damaged record says so when its tab is pressed
                    self._ready(key).cover()

    def end(self) -> None:
        """The teacher has closed the room. The next one starts at the QR code."""
        self.school_class.change(lesson="")
        self._lesson.change(activity=LOBBY)

    def revealed(self) -> set[str]:
        """The predictions whose answers are on show."""
        return {activity.revealed() for activity in self._made.values()} - {""}

    def frame(self) -> Json:
        """What projector.js draws of the class and its activity."""
        online = {student.id for id_ in self.online.values() if (student := self.roll.owner(id_))}
        students = [
            {"id": id_, "name": student.name, "online": id_ in online, "joined": bool(student.joined)}
            for id_, student in self.roll.students.items()
        ]
        return {
            "title": self.title,
            "class": self.school_class.name,
            "locked": self.school_class.locked,
            "named": self.school_class.named,
            "students": students,
            "waiting": len(self.roll.claims),
            "menu": [
                {"key": key, "tab": tab, "question": for_script(question), "asked": key in self._lesson.asked}
                for key, (tab, _, question) in self._offers.items()
            ],
            "activity": self._activity.key,
            "stage": self._stage,
            "slide": for_script(asdict(self._activity.slide())),
        }

    @property
    def _stage(self) -> str:
        return f"{self._context.key}/{self._activity.key}/{self._activity.stage()}"

    def _ready(self, key: str) -> Activity:
        if key not in self._made:
            self._made[key] = self._offers[key].make(Classroom(self._context, self.roll), key)
        self._made[key].prepare("")
        return self._made[key]
