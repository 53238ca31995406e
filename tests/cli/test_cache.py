"""`tsqa cache`."""

import json
from pathlib import Path


def test_the_cache_is_shown_and_cleared(tsqa, cache_folder):
    Path("long.txt").write_text("".join(f"Valve {number} opens at noon on weekdays.\n\n" for number in range(20_000)))

    def entries(*args):
        return json.loads(tsqa("cache", *args, "--format", "json").stdout)["entries"]

    tsqa("ask", "long.txt", "When does valve 7 open?", "--no-cache")
    assert entries() == 0
    tsqa("ask", "long.txt", "When does valve 7 open?")
    assert entries() > 0
    assert entries("--clear") == 0
    assert str(cache_folder) in tsqa("cache").stdout
