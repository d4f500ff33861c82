"""The wrong ideas that lie behind wrong answers."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Misconception:
    """A lesson may make its own, or use the common ones below."""

    title: str
    """A short name, which completes the sentence "It looks like …"."""
    advice: str = field(compare=False)
    """What to tell the student. It may depend on their numbers."""

    @property
    def feedback(self) -> str:
        return f"It looks like {self.title}. {self.advice}"


class TeachersMistake(Misconception):
    """One from a teacher's file. Its title is a formula, which is for the teacher's eyes."""

    @property
    def feedback(self) -> str:
        return self.advice


ADDING = Misconception(
    "adding overlapping chances", "Chances add only for events that cannot happen together."
)
DUE = Misconception("a six being due", "The die has no memory, so earlier throws change nothing.")
SWAPPED = Misconception("swapping a conditional", "The chance of A given B is not the chance of B given A.")
ADDING_SPREADS = Misconception(
    "adding standard deviations", "For independent parts, it is the variances that add."
)
OPPOSITE = Misconception("answering the opposite question", "That is the chance that it does not happen.")
UNEQUAL = Misconception(
    "treating unequal outcomes as equal", "Some of the outcomes are likelier than others."
)
ONE_AHEAD = Misconception(
    "looking only one throw ahead", "The next island is worth more if flying on from it pays."
)
BY_FOR_ON = Misconception("mixing up “by” and “on”", "“By” takes in the earlier throws, and “on” does not.")
AVERAGE = Misconception("planning for the average", "What happens on average is not what happens every time.")
REPLACED = Misconception("putting the cards back", "Each card that is taken changes the deck for the next.")
DEPENDENT = Misconception(
    "multiplying dependent chances", "Plain chances multiply only for independent events."
)
EVIDENCE = Misconception(
    "ignoring the evidence", "What you saw is likelier under one explanation than under the other."
)
UNSCALED = Misconception(
    "forgetting to rescale", "Take your share of the cases that fit what you saw, not of all cases."
)
VARIANCE = Misconception("giving the variance", "The standard deviation is its square root.")
SHIFT = Misconception(
    "a shift changing the spread", "Moving every total by the same amount leaves their distances alone."
)
BLIND = Misconception("averaging before deciding", "You see the card first, so you never pay for a bad one.")
ALL_GAIN = Misconception(
    "crediting information with the whole gain", "Some of that gain could be had without looking."
)
ROOT = Misconception(
    "forgetting the square root", "An interval narrows with the square root of the number of games."
)
CONTINUITY = Misconception(
    "leaving out the continuity correction", "Each whole number’s bar reaches half a unit past it."
)
ONE_ORDER = Misconception("counting only one order", "The two cards can also come the other way round.")
NO_GAIN = Misconception(
    "expecting no gain from a look", "You can pay for the good cards, and turn down all the others."
)
