"""What a match, a distribution, some rules or a result looks like as the last line of a cell."""
