"""`flightlib site`: the lessons as a static web site, where Python runs in the student's own browser."""
