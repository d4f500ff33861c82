"""The weights for outlook.py, as tools/fit_aeronautika.py fitted them to 12,000 races."""

STRENGTH = (
    -0.156,  # cards_to_go
    0.0231,  # litres_to_go
    0.0379,  # spare
    -0.0797,  # below_four
    0.0287,  # below_one
    0.3803,  # below_minus_two
    -0.0466,  # next_card
    0.0737,  # cheap_cards
    -0.0256,  # useless_cards
    0.2225,  # no_descent
    -0.1433,  # levels_above_low
    0.0007,  # gulls_held
    -0.1488,  # hindered
    0.025,  # must_take_a_break
    -0.0827,  # waits
)

LATE_STRENGTH = (
    -0.5793,  # cards_to_go
    -0.4411,  # litres_to_go
    -0.0628,  # spare
    0.0645,  # below_four
    -0.5645,  # below_one
    -0.8803,  # below_minus_two
    -0.3674,  # next_card
    0.3999,  # cheap_cards
    0.0164,  # useless_cards
    -0.6285,  # no_descent
    -0.4512,  # levels_above_low
    0.1412,  # gulls_held
    -0.3657,  # hindered
    -0.4934,  # must_take_a_break
    -0.8361,  # waits
)

LEAD = (
    -2.3111,  # constant
    5.6562,  # chance
    0.6461,  # log_odds
    -0.4187,  # late_log_odds
    -0.307,  # rivals
    -0.3243,  # below_one
)

SHARPNESS = {2: 1.019, 3: 1.011, 4: 1.013, 5: 0.982, 6: 0.998}  # by the number of players
