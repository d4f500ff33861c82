"""A die with a secret, and the verdict on it."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...core.chance import Luck
from ...core.text import count, percent
from ..rules import Rules
from . import evidence


class Case:
    """One die under suspicion.

    Whether it is loaded, and how it falls, are drawn afresh and kept here alone. No rule, seed, saved game
    or class code holds them, so none of those can give them away.

    Args:
        secret: What `secret()` gave for an earlier case, to go on with it.
    """

    def __init__(self, secret: Mapping[str, Any] | None = None) -> None:
        if secret is None:
            secret = {
                "loading": secrets.choice((0, evidence.LOADING)),
                "seed": secrets.randbits(48),
                "seen": [],
            }
        self._loading: int = secret["loading"]
        self._seed: int = secret["seed"]
        self._seen: set[int] = set(secret["seen"])

    def secret(self) -> dict[str, Any]:
        """The whole case as plain data, for a room to keep on the teacher's disk."""
        return {"loading": self._loading, "seed": self._seed, "seen": sorted(self._seen)}

    def throw(self, number: int) -> int:
        """The die's throw with this number. Undo neither changes a throw nor makes it count twice."""
        self._seen.add(number)
        return self._faces_of([number])[0]

    @property
    def faces(self) -> list[int]:
        """The throws that have been seen."""
        return self._faces_of(sorted(self._seen))

    def _faces_of(self, numbers: Sequence[int]) -> list[int]:
        weights = Rules(loading=self._loading).die_weights()
        luck = Luck(self._seed)
        return [luck.outcome(weights, "suspect", number) for number in numbers]

    def judge(self, accused: bool) -> "Verdict":
        """Give the verdict, and learn the truth."""
        return Verdict(accused, self._loading > 0, self.faces.count(6), len(self.faces))


@dataclass(frozen=True)
class Verdict:
    """What the player said, what was true, and what they had seen."""

    accused: bool
    loaded: bool
    sixes: int
    throws: int

    @property
    def headline(self) -> str:
        mark = "Right" if self.accused == self.loaded else "Wrong"
        return f"{mark}: the die was {'loaded' if self.loaded else 'fair'}"

    @property
    def story(self) -> str:
        if self.accused:
            return "You caught a cheat." if self.loaded else "You accused an honest player: a false alarm."
        return "A cheat got away." if self.loaded else "You trusted an honest player."

    @property
    def worth(self) -> str:
        """What the evidence was worth, by Bayes' rule. Unlike a p-value, it holds whenever you stop."""
        ratio = evidence.likelihood_ratio(self.sixes, self.throws)
        likelier, other = ("loaded", "fair") if ratio > 1 else ("fair", "loaded")
        times = float(max(ratio, 1 / ratio))
        shown = f"{times:.1f}" if times < 100 else f"{times:,.0f}"
        return (
            f"These throws are {shown} times as likely with the {likelier} die as with the {other} one. "
            f"That moved the chance of a loaded die from 50% to {percent(ratio / (1 + ratio), 0)}."
        )


def rarity(sixes: int, throws: int) -> str:
    """The p-value, in a sentence."""
    chance = percent(evidence.p_value(sixes, throws))
    return (
        f"In {count(throws, 'throw')}, a fair die gives {sixes} or more sixes {chance} of the time. "
        "That is the p-value, had you fixed that number of throws beforehand."
    )


def record(verdicts: Sequence[Verdict]) -> str:
    """How a player has done so far."""
    alarms = sum(verdict.accused and not verdict.loaded for verdict in verdicts)
    missed = sum(verdict.loaded and not verdict.accused for verdict in verdicts)
    return (
        f"Your verdicts: {len(verdicts) - alarms - missed} right, {count(alarms, 'false alarm')}, "
        f"{count(missed, 'cheat')} missed."
    )
