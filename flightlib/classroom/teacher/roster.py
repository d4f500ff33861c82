"""A gradebook from Canvas, Moodle or Google Classroom, copied with the scores filled in."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections import defaultdict
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations
from pathlib import Path

from ...core.formats import sheets
from ...core.formats.files import decode, read_bytes
from ...core.text import count, listing, quote
from ..marking.questions import Unit
from ..students.names import letters_of, without_accents, words_of
from .hand_ins import HandIn, Sender

SIZE_LIMIT = 5_000_000
_HEADINGS = {
    "first": r"(first|given|fore) ?names?|vorname|prenom|nombre|nome|voornaam",
    "last": r"(last|family|sur) ?name|nachname|nom( de famille)?|apellido(s|\(s\))?|cognome|achternaam",
    "whole": r"(student |pupil |full )?name|student|pupil|nom complet|vollstandiger name|nombre completo",
    "number": r"id|identifier",
    # Moodle's grading worksheet has a grade, and either its maximum or a scale.
    "grade": r"grade|bewertung|note|calificacion",
    "maximum": r"maximum grade|bestwertung|note maximale|calificacion maxima",
    "scale": r"scale",
}
_MOST_WORDS = 8  # of a typed name, when middle names are left out


@dataclass(frozen=True, eq=False)
class _Person:
    """A student on the roster, with the cells of their row. Namesakes are never equal."""

    name: str
    number: str
    cells: list[str]


class _Register:
    """Finds the students on a roster by their names, without going through them all."""

    def __init__(self, people: list[_Person]) -> None:
        self._by_spelling: dict[str, set[_Person]] = defaultdict(set)
        self._by_word: dict[str, set[_Person]] = defaultdict(set)
        for person in people:
            last, _, first = person.name.partition(",")
            words = words_of(person.name)
            for spelling in letters_of(last + first), letters_of(first + last), " ".join(words):
                self._by_spelling[spelling].add(person)
            for word in words:
                self._by_word[word].add(person)

    def called(self, name: str) -> set[_Person]:
        """Everyone who might give this name: in any order, or with middle names missing on either side."""
        words = words_of(name)
        if not letters_of(name):
            return set()
        same = self._by_spelling[letters_of(name)] | self._by_spelling[" ".join(words)]
        if not same and len(words) == 1:
            return set()
        if found := same | set.intersection(*sorted((self._by_word[word] for word in words), key=len)):
            return found
        shorter = (some for size in range(2, _MOST_WORDS) for some in combinations(words[:_MOST_WORDS], size))
        return {person for some in shorter for person in self._by_spelling[" ".join(some)]}

    def near(self, name: str) -> set[_Person]:
        """Those who share the rarest word of this name."""
        return min(filter(None, map(self._by_word.get, words_of(name))), key=len, default=set())


class Roster:
    """Scores go only where it is clear whose they are. `notes` and `unmatched` tell of the rest."""

    def __init__(self, path: Path) -> None:
        data = read_bytes(path, SIZE_LIMIT)
        try:
            found = sheets.find(data, _fit, SIZE_LIMIT)
            if found and found[0].delimiter == " ":  # one column, whose spaces are those of the names
                headings, *rows = csv.reader(decode(data, SIZE_LIMIT).strip().split("\n"))
                found = [sheets.Sheet(headings, list(enumerate(rows)), _fit(headings), delimiter=",")]
            sheet = next((sheet for sheet in found if sheet.fit and not sheet.hidden), None)
            if sheet is None:
                raise ValueError("no column is headed 'Student', 'Name', or 'First name' and 'Last name'.")
        except (ValueError, csv.Error) as error:
            raise ValueError(f"Cannot read the roster {path.name}: {error}") from None
        self.notes: list[str] = []
        self.unmatched: list[str] = []
        if sum(other.fit for other in found) > 1:
            self.notes.append(f"Of the roster, only sheet {quote(sheet.name)} is copied.")
        self._delimiter = sheet.delimiter or ","
        # Canvas takes a byte-order mark for a part of the heading LastName, so UTF-8 never gains one.
        is_utf_8 = data.decode(errors="ignore").encode() == data
        self._encoding = "utf-8" if is_utf_8 and not data.startswith(BOM_UTF8) else "utf-8-sig"
        self._above = list(sheet.above)
        self._headings, *self._rows = _as_written(sheet, data)
        self._places = places = _places(sheet.headings)
        self._is_worksheet = {"grade", "maximum"} <= places.keys()
        self._full_marks = next(filter(_is_full_marks, self._rows), None)
        self._has_commas = any(re.fullmatch(r"\d+,\d\d", cell) for row in self._rows for cell in row)
        parts = ["last", "first"] if {"last", "first"} <= places.keys() else ["whole"]
        self._people: list[_Person] = []
        for row in self._rows:
            name = ", ".join(filter(None, (row[places[part]].strip() for part in parts)))
            number = re.sub(r"\D", "", row[places["number"]]) if "number" in places else ""
            if name and row is not self._full_marks:
                self._people.append(_Person(name, number, row))
        self._register = _Register(self._people)

    def fill(self, everyone: list[HandIn], units: dict[str, Unit], column: str, out_of: str) -> list[str]:
        """Enter the scores of each lesson that anyone has begun, and say what was done.

        `column` and `out_of` are the teacher's answers, for a roster that leaves them open.
        """
        begun = [key for key in units if units[key].exercises and any(key in one.marks for one in everyone)]
        if len(begun) > 1 and (column or self._is_worksheet):
            raise ValueError(f"there is one column to fill. Choose its --lesson: {listing(begun, 'or')}.")
        owners = self._owners(everyone)
        done = []
        for key in begun:
            exercises = max(one.marks[key].out_of for one in everyone if key in one.marks)
            at = self._column_for(units[key], column, out_of or str(exercises))
            maximum = self._maximum(at, units[key], out_of, exercises)
            entered = sum(self._enter(person, at, key, maximum, theirs) for person, theirs in owners.items())
            students = count(len(self._people), "student")
            done.append(f"Filled {self._headings[at]!r}, out of {maximum:f}, for {entered:,} of {students}.")
        return done

    def to_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self._delimiter).writerows([*self._above, self._headings, *self._rows])
        return text.getvalue().encode(self._encoding)

    def _column_for(self, unit: Unit, column: str, out_of: str) -> int:
        """Canvas heads a column "Title (5120)", and Moodle "Assignment: Title (Real)"."""
        if not column and self._is_worksheet:
            return self._places["grade"]
        if not column and {"number", "grade", "scale"} <= self._places.keys():
            raise ValueError("this worksheet is graded on a scale. Set the assignment to points in Moodle.")
        title = re.escape(_plain(column or unit.title))
        pattern = re.compile(title if column else rf"([^:]+: )?{title}( ?\([^()]+\))?")
        headings = enumerate(map(_plain, self._headings))
        titled = {at: heading for at, heading in headings if pattern.fullmatch(heading)}
        fitting = [at for at in titled if not titled[at].endswith(("(feedback)", "(percentage)", "(letter)"))]
        if len(fitting) == 1:
            return fitting[0]
        if titled or column:
            there = listing(repr(self._headings[at]) for at in titled or range(len(self._headings)))
            raise ValueError(
                f"it is not clear where the points for {unit.title} go. The roster has {there}. "
                "Name one column of points with --column."
            )
        self._headings.append(sheets.guarded(unit.title))
        for row in self._rows:
            row.append(out_of if row is self._full_marks else "")
        return len(self._headings) - 1

    def _maximum(self, at: int, unit: Unit, out_of: str, exercises: int) -> Decimal:
        """A plain list of names states none, and there a column with the lesson's title counts exercises."""
        heading = self._headings[at]
        stated = None
        if self._is_worksheet and at == self._places["grade"] and self._people:
            stated = _number(self._people[0].cells[self._places["maximum"]])
        elif self._full_marks:
            stated = _number(self._full_marks[at])
        elif not out_of and _plain(heading) == _plain(unit.title):
            stated = Decimal(exercises)
        maximum = _number(out_of) if out_of else stated
        if not maximum:
            raise ValueError(f"what is {heading!r} out of? Give its maximum, such as --out-of 100.")
        if stated and stated != maximum:
            raise ValueError(f"the roster has {heading!r} out of {stated:f}, and --out-of says {out_of}.")
        return maximum

    def _enter(self, person: _Person, at: int, key: str, maximum: Decimal, theirs: list[HandIn]) -> bool:
        marked = [hand_in.marks[key] for hand_in in theirs if key in hand_in.marks]
        scores = {maximum * marks.score / marks.out_of for marks in marked}
        if len(scores) > 1:
            files = listing(file for hand_in in theirs for file in hand_in.files)
            self.unmatched.append(f"{person.name}: {files} give different scores for {self._headings[at]}.")
        if len(scores) != 1:
            return False
        points = scores.pop().quantize(Decimal("0.01"), ROUND_HALF_UP).normalize()
        entered = person.cells[at].strip()
        if entered in ("", "-"):
            person.cells[at] = f"{points:f}".replace(".", "," if self._has_commas else ".")
        elif _number(entered) != points:
            self.notes.append(
                f"{person.name} keeps {entered} for {self._headings[at]}, but scores {points:f}."
            )
            return False
        return True

    def _owners(self, everyone: list[HandIn]) -> dict[_Person, list[HandIn]]:
        """Files with different ids are one person's only if the school's site had them from that person."""
        senders = self._senders({sender for hand_in in everyone for sender in hand_in.senders})
        owners = defaultdict(list)
        for hand_in in everyone:
            known = [senders[sender] for sender in hand_in.senders if sender in senders]
            if hand_in.in_doubt:
                self.unmatched.append(f"{hand_in}: {hand_in.in_doubt}.")
            elif person := self._match(hand_in, set().union(*known) if known else None):
                owners[person].append(hand_in)
        for person, theirs in owners.items():
            sent = [one for one in theirs if any(senders.get(sender) == {person} for sender in one.senders)]
            if len(theirs) > max(len(sent), 1):
                self.unmatched.append(f"{person.name} could be {listing(theirs, 'or')}.")
                owners[person] = sent
        return owners

    def _senders(self, senders: set[Sender]) -> dict[Sender, set[_Person]]:
        """Who each may be. Numbers count once any agree, since a roster may have other numbers than a zip."""
        named = {sender: people for sender in senders if (people := self._register.called(sender.name))}
        numbered = {
            sender: {person for person in people if person.number == sender.number}
            for sender, people in named.items()
        }
        agreeing = {sender.batch for sender, people in numbered.items() if people}
        return {sender: numbered[sender] if sender.batch in agreeing else named[sender] for sender in named}

    def _match(self, hand_in: HandIn, senders: set[_Person] | None) -> _Person | None:
        """By name. Who handed the file in settles it if the name fits nobody, or several."""
        named = {person for name in hand_in.names for person in self._register.called(name)}
        fitting = named if senders is None else named & senders or senders
        if not fitting:
            near = self._register.near(hand_in.student.name)
            guess = f" Is it {_either(near)}?" if near else ""
            self.unmatched.append(f"{hand_in} is not on the roster.{guess}")
        elif named and not named & fitting:
            self.unmatched.append(f"{hand_in} was handed in by {_either(fitting)}. Ask for their own file.")
        elif len(fitting) > 1:
            self.unmatched.append(f"{hand_in} could be {_either(fitting)}.")
        else:
            [person] = fitting
            if words_of(hand_in.student.name) != words_of(person.name):
                self.notes.append(f"{hand_in} is taken to be {quote(person.name)}.")
            return person
        return None


def _either(people: set[_Person]) -> str:
    return listing(map(quote, sorted(person.name for person in people)), "or", limit=3)


def _plain(heading: str) -> str:
    return without_accents(sheets.plain(heading)).replace("_", " ")


def _places(headings: list[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for at, heading in enumerate(headings):
        for kind, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, _plain(heading)):
                found.setdefault(kind, at)
    if "first" in found and "last" not in found and "whole" in found:
        found["last"] = found.pop("whole")  # as in the German "Vorname" and "Name"
    return found


def _fit(row: list[str]) -> float:
    found = _places(row)
    return float("whole" in found or ("first" in found and "last" in found))


def _as_written(sheet: sheets.Sheet, data: bytes) -> list[list[str]]:
    """The headings and the rows, all of one width, with the spaces that reading took off their cells."""
    rows = [sheet.headings, *(row for _, row in sheet.rows)]
    if sheet.delimiter:
        lines = csv.reader(io.StringIO(decode(data, SIZE_LIMIT)), delimiter=sheet.delimiter)
        spaced = {tuple(map(str.strip, line)): line for line in lines}
        rows = [spaced.get(tuple(map(str.strip, row)), row) for row in rows]
    else:  # What is text in a workbook must not become a formula in CSV.
        rows = [list(map(sheets.guarded, row)) for row in rows]
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def _is_full_marks(row: list[str]) -> bool:
    """The row in which Canvas and Google Classroom give each column's maximum."""
    cells = [sheets.plain(cell) for cell in row if cell.strip()]
    return "points possible" in cells or cells[:1] == ["points"]


def _number(cell: str) -> Decimal | None:
    """With a decimal point or comma. Three digits after it could be thousands, and give None."""
    if re.fullmatch(r"\d{1,6}([.,](\d\d?|\d{4,5}))?", cell.strip()):
        return Decimal(cell.replace(",", ".")).normalize()
    return None
