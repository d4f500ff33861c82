"""Modelling, best play and fairness. The game is in the notebook, and the tests hold these answers to it."""

from ..marking.questions import Explain, Prediction, Unit

UNIT = Unit(
    "Invent a game",
    predictions={
        "same plan": Prediction(
            "Both players tie the balloon as soon as it holds 2. "
            "What is the probability that the first player wins?",
            outcome=lambda: "About 56.6%: the plan is the same, but the first player gets there first.",
            answer=lambda: 0.566,
        ),
        "even bet": Prediction(
            "Your balloon holds 2, so the next pump bursts it half the time. When should you pump again?",
            ("Always", "Only when the scores are 0 to 0", "Only when I trail 4 to 7", "Never"),
            outcome=lambda: "Only when you trail 4 to 7: a player who is about to lose needs the risk.",
            answer=lambda: "Only when I trail 4 to 7",
        ),
        "head start": Prediction(
            "In a race to 8, which head start for the second player makes the game fairest?",
            ("0", "1", "2", "3"),
            outcome=lambda: "A head start of 1 comes nearest to even.",
            answer=lambda: "1",
        ),
    },
    explanations={
        "exactly fair": Explain(
            "Can a head start make Balloon exactly fair? Suggest another repair, "
            "and say what the state would have to remember for it.",
            "Hardly ever: a head start is a whole number, so the first player’s probability of winning jumps "
            "past 50%. Tossing a coin for who begins is exactly fair, and the state must then remember "
            "whether the coin has been tossed.",
        ),
    },
)
