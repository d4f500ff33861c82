"""Written reasoning: the class writes, the teacher shows what they wrote, and then a model answer."""

from collections.abc import Mapping, Sequence

from ...marking.questions import Explain
from ...students.answers import Answers
from ...widgets import form
from ...widgets.form import group, words
from ..classes import Record
from .activity import Activity, Classroom, Control, Screen, Slide


class _State(Record):
    shown: Mapping[str, str] = {}
    hidden: Sequence[str] = []
    """The ids of those whose text has been taken down, which is for good."""
    revealed: bool = False


class Explaining(Activity):
    """The projector shows the texts as they stood when the teacher asked, so nobody can type onto it."""

    def __init__(self, room: Classroom, key: str, name: str, explain: Explain) -> None:
        super().__init__(room, key)
        self._name = name
        self._explain = explain
        self._state = _State(self.file())

    def cover(self) -> None:
        self._state.change(shown={}, revealed=False)

    def teacher_show(self, key: str) -> None:
        self._state.change(shown=self._allowed(self._texts()))

    def teacher_hide(self, key: str) -> None:
        hidden = sorted({*self._state.hidden, *self.roll.student(key).ids})
        self._state.change(hidden=hidden)

    def teacher_clear(self, key: str) -> None:
        self._state.change(shown={})

    def teacher_reveal(self, key: str) -> None:
        self._state.change(revealed=key != "hide")

    def screen(self, student: Answers) -> Screen:
        text = self.work_of(student).explanations.get(self._name, "")
        model = words("A model answer: " + self._explain.model, "note") if self._state.revealed else None
        return Screen(
            [
                words("Explain", "heading"),
                words(self._explain.question, "question"),
                form.essay("Your answer, in your own words", "write", self.key, text, self._explain.question),
                group("feedback", model),
            ]
        )

    def slide(self) -> Slide:
        texts = self._texts()
        slide = Slide("Explain", self._explain.question, progress=self.progress(texts, "have written"))
        latest = self._allowed(texts)
        if shown := self._allowed(self._state.shown):
            cards = [{"text": text, "name": self.name(id_), "key": id_} for id_, text in shown.items()]
            slide.chart = {"kind": "texts", "cards": cards}
            slide.controls = [
                Control("Hide the answers", "clear"),
                Control("Show the latest", "show", enabled=latest != shown),
            ]
        else:
            slide.controls = [Control("Show the answers", "show", primary=True, enabled=bool(latest))]
        if self._state.revealed:
            slide.answer = self._explain.model
            slide.controls.append(Control("Hide the model answer", "reveal", "hide"))
        else:
            slide.controls.append(Control("Show a model answer", "reveal", primary=bool(shown)))
        return slide

    def _allowed(self, texts: Mapping[str, str]) -> dict[str, str]:
        hidden = set(self._state.hidden)
        owners = {id_: self.roll.owner(id_) for id_ in texts}
        return {id_: texts[id_] for id_, owner in owners.items() if owner and hidden.isdisjoint(owner.ids)}

    def _texts(self) -> dict[str, str]:
        written = {one.id: self.work_of(one).explanations.get(self._name) for one in self.everyone()}
        return {student: text for student, text in written.items() if text}
