"""Maps for tests."""

from hypothesis import strategies as st

from flightlib.plucky_pilots.rules.maps import MAP_FILE
from flightlib.plucky_pilots.rules.rods import COLOURS


def toml_map(text):
    return MAP_FILE.parse(f"[islands]\n{text}".encode(), "test.toml")


def chain(length, coins=lambda i: i):
    """Islands in a row, each joined to the next by two colours."""
    names = ["start", *(f"i{i}" for i in range(1, length))]
    links = [f', routes = {{ red = "{to}", blue = "{to}" }}' for to in names[1:]] + [""]
    return "\n".join(f"{names[i]} = {{ coins = {i and coins(i)}{links[i]} }}" for i in range(length))


@st.composite
def small_maps(draw):
    """Acyclic maps with worthless islands, dead ends, twin routes and routes back to poorer latitudes."""
    names = ["start", *"abcd"[: draw(st.integers(1, 4))]]
    islands = {name: {"coins": 0, "routes": {}} for name in names}
    for index, name in enumerate(names[1:], 1):
        islands[name] |= {"coins": draw(st.integers(int(index == 1), 6)), "canister": draw(st.booleans())}
        for _ in range(draw(st.integers(1, 2))):
            free = [
                (n, colour) for n in names[:index] for colour in COLOURS if colour not in islands[n]["routes"]
            ]
            source, colour = draw(st.sampled_from(free))
            islands[source]["routes"][colour] = name
    islands[names[-1]]["volcano"] = draw(st.booleans())
    return MAP_FILE.from_data({"islands": islands})
