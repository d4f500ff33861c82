"""The widget for real dice: a tally, and the class's results pooled in one chart."""

import re
from collections.abc import Sequence

from ...core.text import count
from ...ui.charts.view import ChartView
from .. import answers, pooling
from ..pooling import Entry, Pool
from ..questions import Trial
from . import form
from .context import LessonContext
from .form import Part, group, words
from .student import StudentForm

_PASTED, _HEADER = "Pasted text", ", ".join(pooling.COLUMNS) + "\n"
_LISTED = 12


def _headed(text: str) -> str:
    """Under the box's own header, or none, each line may be divided in its own way."""
    rows = text.lstrip("\n").removeprefix(_HEADER)
    if "trials" in rows.lower():
        return rows
    return _HEADER + "\n".join(_with_commas(line) for line in rows.split("\n"))


def _with_commas(line: str) -> str:
    if mark := re.search(r"[\t;]", line):
        cells = line.split(mark[0])
    elif "," in line:
        return line
    else:
        cells = line.rsplit(maxsplit=2)
    return ",".join('"{}"'.format(cell.strip().replace('"', '""')) for cell in cells)


class ClassDataView(StudentForm):
    """Pasting again, or uploading the same file again, replaces what came before."""

    def __init__(self, context: LessonContext, trial: Trial) -> None:
        super().__init__(context)
        self.trial = trial
        self.chart = ChartView()
        self._sources: dict[str, Pool] = {}
        self._charted: list[Entry] = []

    def on_tally(self, key: str) -> None:
        with self.context.changing() as student:
            if key:
                student.lesson(self.context.key).add_trial(key == "1")
            else:
                student.lesson(self.context.key).undo_trial()

    def on_paste(self, key: str, value: str) -> None:
        self._sources[_PASTED] = pooling.read(_headed(value), _PASTED)
        self.draw()

    def on_upload(self, key: str, data: bytes = b"") -> None:
        """A file that cannot be read is listed with the bad rows, because several may come at once."""
        try:
            self._sources[key] = (
                self._tally_in(data, key) if key.lower().endswith(".json") else pooling.read(data, key)
            )
        except ValueError as error:
            self._sources[key] = Pool(faults=[str(error)])
        self.draw()

    def on_clear(self, key: str) -> None:
        self._sources = {}
        self.draw()

    def _tally_in(self, data: bytes, name: str) -> Pool:
        try:
            student, pool = answers.parse(data), Pool()
        except ValueError as error:
            raise ValueError(f"Cannot read {name}: {error}") from None
        if not (tally := student.lesson(self.context.key).tally):
            raise ValueError(f"{name} has no tally for this lesson.")
        pool.add(Entry(student.name, len(tally), tally.count("1")), name)
        return pool

    def parts(self) -> Sequence[Part | None]:
        student = self.context.working.read()
        tally, pool = student.lesson(self.context.key).tally, Pool()
        if tally:
            pool.add(Entry(student.name or "You", len(tally), tally.count("1")), "Your own tally")
        for source in self._sources.values():
            pool.extend(source)
        self._draw_chart(pool)
        reports = [(line, "wrong-answer") for line in pool.faults] + [(line, "note") for line in pool.notes]
        more = f"… and {len(reports) - _LISTED:,} more. `flightlib pool` lists them all." * (
            len(reports) > _LISTED
        )
        sources = f"Pooled from: {', '.join(self._sources)}." * bool(self._sources)
        return [
            words("Try it for real", "heading"),
            words(f"{self.trial.task} Press what you got, and repeat about 20 times.", "question"),
            group(
                "row",
                form.button(self.trial.success, "tally", "1", primary=True),
                form.button("Anything else", "tally", "0", primary=True),
                form.button("Undo", "tally", "", enabled=bool(tally)),
                group(
                    "feedback",
                    words(f"{tally.count('1')} in {count(len(tally), 'trial')}", "question"),
                ),
            ),
            group(
                "row",
                form.entry("The class’s results, a line each", "Pool them", "paste", value=_HEADER, lines=3),
                form.upload(
                    "Upload CSV, xlsx or answer files",
                    "upload",
                    ".csv,.tsv,.txt,.xlsx,.json",
                    pooling.SIZE_LIMIT,
                ),
                form.button("Clear the class’s results", "clear") if self._sources else None,
            ),
            group(
                "feedback",
                words(sources, "quiet"),
                *(words(*report) for report in reports[:_LISTED]),
                words(more),
            ),
        ]

    def _draw_chart(self, pool: Pool) -> None:
        if pool.entries != self._charted:
            from .chart import class_chart

            self._charted = pool.entries
            self.chart.show(class_chart(pool, self.trial) if pool.entries else None)
