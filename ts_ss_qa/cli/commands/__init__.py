"""A module a command, imported only when that command is run or listed."""
