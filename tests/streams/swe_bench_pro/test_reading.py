"""Reading the benchmark's exports, which takes no Docker."""

import csv
import json
import os
import subprocess

import polars
import pytest

from streams.swe_bench_pro import import_instances
from tests.support.harbor_tasks import write
from tests.support.swe_rows import PARSER, PATCH, RUN_SCRIPT, row, write_rows
from weave.errors import InputError
from weave.suite.experiences import experiences
from weave.suite.importing import import_suite
from weave.tree import load_tree


@pytest.fixture
def read(tmp_path):
    return lambda *rows, **options: import_instances(
        write_rows(tmp_path / "rows.jsonl", *rows), **options
    )


def order(imported):
    return {each.participant: [task.id for task in each.tasks] for each in imported.suite.streams}


def test_every_export_gives_the_same_suite(tmp_path, read):
    tests = [f"test {number}" for number in range(20_000)]
    plain = row(pass_to_pass=json.dumps(tests), patch=PATCH.replace("= 20\n", "= 20\r\n"))
    listed = plain | {"fail_to_pass": ["VAT"], "pass_to_pass": tests}
    polars.DataFrame([listed]).write_parquet(tmp_path / "parquet")
    (tmp_path / "json").write_text(json.dumps([{k.upper(): v for k, v in listed.items()}]))
    for name, separator, encoding in (("csv", ",", "utf-8-sig"), ("tsv", "\t", "utf-16")):
        with (tmp_path / name).open("w", newline="", encoding=encoding) as file:
            csv.writer(file, delimiter=separator).writerows([plain.keys(), plain.values()])
    expected = read(plain).suite.digest
    for name in ("parquet", "json", "csv", "tsv"):
        assert import_instances(str(tmp_path / name)).suite.digest == expected, name


def test_each_repository_is_a_stream_in_time_order(read):
    imported = read(
        row("late", created_at="2024-01-01T09:00:00Z"),
        row("other", repo="Acme/till", created_at=1_700_000_000_000),
        row("early", created_at="2024-01-01T10:00:00+02:00"),
    )
    assert order(imported) == {"Acme/shop": ["early", "late"], "Acme/till": ["other"]}
    assert imported.suite.name == "swe-bench-pro"


def test_without_every_date_the_files_order_must_be_asked_for_and_the_suite_says_so(read):
    rows = row("b", created_at="2030-01-01"), row("a", created_at=None)
    with pytest.raises(InputError, match="Date them with --clones"):
        read(*rows)
    imported = read(*rows, file_order=True)
    assert order(imported) == {"Acme/shop": ["b", "a"]}
    assert imported.suite.name == "swe-bench-pro-undated"
    assert "--clones" in imported.notes[0] and "later work" in imported.suite.header.description


def test_clones_date_the_instances(tmp_path, read):
    def git(*words, year=2020):
        who = ["-c", "user.name=t", "-c", "user.email=t@example.org"]
        env = {**os.environ, "GIT_COMMITTER_DATE": f"{year}-01-01T00:00:00Z"}
        return subprocess.check_output(["git", *who, *words], cwd=clone, env=env, text=True).strip()

    (clone := tmp_path / "shop").mkdir()
    git("init", "-q")
    tree = git("write-tree")
    rows = [
        row(f"in-{year}", base_commit=git("commit-tree", tree, "-m", "x", year=year))
        for year in (2022, 2021)
    ]
    git("update-ref", "HEAD", rows[0]["base_commit"])
    assert order(read(*rows, clones=tmp_path)) == {"Acme/shop": ["in-2021", "in-2022"]}
    with pytest.raises(InputError, match="shop lacks aaaa"):
        read(row(), clones=tmp_path)


@pytest.mark.parametrize(
    ("columns", "repository", "image"),
    [
        ({}, None, "jefzda/sweap-images:acme.shop-shop-1"),
        ({"image_name": "own:1"}, None, "own:1"),
        ({"image_name": "own:1", "dockerhub_tag": "t"}, "mirror/all", "mirror/all:t"),
        ({"instance_id": "instance_a-vnan"}, "mirror/all", "mirror/all:acme.shop-a"),
    ],
)
def test_the_image_is_the_instances(read, columns, repository, image):
    suite = read(row(**columns), image_repository=repository).suite
    assert suite.streams[0].tasks[0].environment.image == image


def test_scripts_may_come_from_the_benchmarks_folder(tmp_path, read):
    write(tmp_path / "instance_shop-1", {"run_script.sh": RUN_SCRIPT, "parser.py": PARSER})
    bare = row(run_script="https://example.org/run.sh", parsing_script=None)
    assert read(bare, scripts=tmp_path).suite.digest == read(row()).suite.digest
    with pytest.raises(InputError, match=r"rows\.jsonl:1: .*--scripts"):
        read(bare)


def test_a_memory_gets_the_gold_patch_and_no_test(read):
    binary = "diff --git a/x.png b/x.png\nBinary files a/x.png and b/x.png differ\n"
    suite = read(row(patch=binary + PATCH, problem_statement='"Two\\nlines"')).suite
    (experience,) = experiences(suite.streams[0], suite.blobs).values()
    assert "Two\nlines" in experience.instruction and "by law" in experience.instruction
    assert "+VAT = 20" in experience.text and "test_VAT" not in experience.text
    solution = suite.streams[0].tasks[0].environment.native.solution
    assert (
        suite.blobs.get(load_tree(solution.files, suite.blobs)["gold.patch"].blob).decode() == PATCH
    )


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"fail_to_pass": "[open('ran', 'w').name]"}, "fail_to_pass: expected a list"),
        ({"pass_to_pass": "['a' 'b']"}, "pass_to_pass: expected a list"),
        ({"fail_to_pass": "[]"}, "fail_to_pass: no test is listed"),
        ({"base_commit": "main; ls"}, "base_commit: expected a commit's hash"),
        ({"patch": None}, "patch: this key is required"),
        ({"created_at": "03/04/2024"}, "created_at: .*more than one day"),
        ({"instance_id": "first"}, "first is also at .*rows.jsonl:1"),
    ],
)
def test_a_broken_row_is_named_and_leaves_no_suite(tmp_path, monkeypatch, columns, message):
    monkeypatch.chdir(tmp_path)
    source = write_rows(tmp_path / "rows.jsonl", row("first"), row(**columns))
    with pytest.raises(InputError, match=f"rows.jsonl:2: {message}"):
        import_suite("swe-bench-pro", source, tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["rows.jsonl"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", ":1: there is no instance"),
        (b'{"instance_id": "a"}\n{"inst', ":2: this line is not one JSON object"),
        (b'[{"sample_id": "conv-1"}]', ": row 1: instance_id: this key is required"),
        (b"[agent]\ntimeout_sec = 1", ":1"),
        (b"name,age\n", ":1: no row has the headings instance_id"),
        (b'instance_id,patch\na,"diff', ":2: the quotes of this row"),
        (b"PAR1 cut off", " is damaged Parquet"),
        (b"PK\x03\x04", " is an archive"),
    ],
)
def test_a_file_of_the_wrong_kind_is_named(tmp_path, content, message):
    (tmp_path / "export").write_bytes(content)
    with pytest.raises(InputError, match=f"export{message}"):
        import_instances(str(tmp_path / "export"))
