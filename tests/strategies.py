"""Hypothesis strategies made from the games' own settings."""

from hypothesis import strategies as st

from flightlib.core.settings import settings


def rule_values(rules, **narrowed):
    """Any rules that the sliders can set."""
    values = {}
    for name, about in settings(rules).items():
        if not about.file:
            values[name] = (
                st.integers(*about.span) if about.span else st.sampled_from(about.choices or [True, False])
            )
    return st.builds(rules, **values | narrowed)
