"""Work that only adds comments earns no preference."""

import pytest

from tests.support import suites
from tests.support.scripted_server import bash


@pytest.mark.parametrize(
    ("path", "line", "score"),
    [
        ("a.h", "#define LIMIT 250", 100),
        ("a.css", "#banner { width: 250px }", 100),
        ("a.css", "/* banner */", 0),
        ("a.py", "#limit = 250", 0),
    ],
)
def test_code_that_begins_with_a_hash_can_earn_a_preference(tmp_path, server, path, line, score):
    liked = [{"id": "kept", "text": "The file is kept.", "check": f"test -f {path}"}]
    tasks = [suites.task("t", reference={"files": {"out.txt": "done\n", path: "code\n"}})]
    suite = suites.write_suite(tmp_path / "suite", {"ann": {"tasks": tasks, "preferences": liked}})
    write = bash(f"echo '{line}' > {path}")
    model = server.model("agent", lambda request: "Done." if request.step else write)
    assert suites.run(suite, tmp_path / "run", models=[model]).episodes()["preference"][0] == score
