"""A hint names the place that a package came from, and never its name on an index alone."""

import json
import shlex

import pytest

from weave.plugins import install_command


@pytest.mark.parametrize(
    ("origin", "wanted"),
    [
        ({"url": "file:///a%20b", "dir_info": {"editable": True}}, ["--editable", "/a b[x]"]),
        ({"url": "file:///a/mine.whl", "archive_info": {}}, ["mine[x] @ file:///a/mine.whl"]),
        (
            {"url": "https://example.org/mine", "vcs_info": {"vcs": "git", "commit_id": "1f"}},
            ["mine[x] @ git+https://example.org/mine@1f"],
        ),
        (None, [".[x]"]),
    ],
)
def test_an_extra_comes_from_where_the_package_did(origin, wanted, tmp_path, monkeypatch):
    record = tmp_path / "mine-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: mine\nVersion: 1\n")
    if origin:
        (record / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    assert shlex.split(install_command("x", "mine"))[4:] == wanted
