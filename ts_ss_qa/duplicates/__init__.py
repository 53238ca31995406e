"""Whether two questions ask the same thing: for a pair, against an FAQ, and within a list."""
