"""Random secrets are planted under harmless names, and every file and all output is searched."""

import json
import secrets

import pytest

import weave
from tests.support import suites
from tests.support.command import weave_cli
from tests.support.scripted_server import Fail

MEMORY = """
import logging, os, warnings
import weave

class Mine(weave.Memory):
    def __init__(self, context, a="", b="", mode="quiet"):
        self.context, self.a, self.b, self.mode, self.seen = context, a, b, mode, []
    def ingest(self, experience):
        self.seen.append(weave.Recalled(experience.text))
    def recall(self, query):
        said = f"{os.environ['LAB_THING']!r} and {self.a} at {self.b}"
        if self.mode == "broken":
            raise RuntimeError(said)
        self.context.warn(said)
        warnings.warn(said)
        logging.error(said)
        return self.seen
    def describe(self):
        return {"x": self.a, "y": {"z": self.b}, "w": os.environ["LAB_THING"]}
"""
PLACES = ["header", "cookie", "login", "query", "option", "url", "variable", "argument", "key"]


@pytest.fixture
def plant(server, tmp_path, monkeypatch):
    """Each call makes new secrets, and the settings that hold them."""
    (tmp_path / "mine.py").write_text(MEMORY)
    suite = suites.code_suite(tmp_path / "suite", {"ann": [1], "bo": [1]})

    def planted(script=suites.code_agent):
        # Too short to look random, so only knowing where it came from can hide it.
        s = {place: f"q{secrets.token_hex(5)}Z" for place in PLACES}
        monkeypatch.setenv("LAB_THING", s["variable"])
        monkeypatch.setenv("LAB", s["key"])
        headers = {"Helicone-Auth": f"Bearer {s['header']}", "X-Jar": f"id={s['cookie']}"}
        base = server.url.replace("://", f"://me:{s['login']}@")
        model = server.model(
            "agent",
            script,
            api_base=base,
            api_key_env="LAB",
            extra_headers=json.dumps(headers),
            extra_query=json.dumps({"code": s["query"]}),
        )
        memory = f"{tmp_path}/mine.py:Mine?a={s['option']}&b=redis://:{s['url']}@cache/0"
        return s, suite, model, memory

    return planted


def leaks(planted, folder, *printed):
    texts = {str(path): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    texts |= {f"output {number}": text.encode() for number, text in enumerate(printed)}
    return [
        (p, name) for p, s in planted.items() for name, text in texts.items() if s.encode() in text
    ]


def test_no_command_stores_or_prints_a_secret(plant, tmp_path):
    planted, suite, model, memory = plant()
    run, out = tmp_path / "out/run", tmp_path / "out"
    memories = ["--memory", memory, "--memory", f"{memory}&mode=broken"]
    command = ["run", suite, "--model", model, *memories, "--sandbox", "bubblewrap", "--out", run]
    done = [weave_cli(*command, "--dry-run"), weave_cli(*command)]
    opened = weave.open_run(run)
    page = (run / "report.html").read_text("utf-8")
    # A baseline must be whole, so the broken memory is left out.
    suites.run(suite, run, models=[model], memories=[memory])
    weave.save_baseline(run, out / "baseline.json")
    printed = [text for each in done for text in (each.stdout, each.stderr)]
    assert "Mine?a=***&b=redis://***@cache/0&mode=broken" in opened.gains()["arm"]
    assert "RuntimeError: '***' and ***" in json.dumps(opened.report())
    assert leaks(planted, out, *printed, page, json.dumps(opened.report())) == []


def test_a_new_key_pays_for_nothing_again(plant, server, tmp_path):
    gains = []
    for _ in range(2):
        server.requests.clear()
        _, suite, model, memory = plant()
        run = suites.run(suite, tmp_path / "run", models=[model], memories=[memory])
        gains.append(run.gains().to_dicts())
    assert server.requests == [] and gains[0] == gains[1] != []


def test_memories_that_differ_only_in_a_hidden_option_stay_apart(plant, tmp_path):
    _, suite, _, memory = plant()
    other = memory.replace("?a=", "?a=x")
    run = weave.recall(suite, memories=[memory, other], out=tmp_path / "run", progress=False)
    assert run.retrieval()["arm"].n_unique() == 2


def test_a_provider_that_quotes_the_request_leaks_nothing(plant, tmp_path):
    planted, suite, model, _ = plant(lambda _: Fail(400, f"Refused {' '.join(quoted)}"))
    quoted = [planted[place] for place in ("header", "cookie", "login", "query", "key")]
    try:
        said = json.dumps(suites.run(suite, tmp_path / "run", models=[model]).report())
    except weave.WeaveError as error:
        said = str(error)
    assert "Refused" in said and leaks(planted, tmp_path / "run", said) == []


def test_an_agents_command_leaks_nothing(plant, tmp_path):
    planted, suite, model, _ = plant()
    (tmp_path / "agent.sh").write_text('echo "started with $*"; echo "$*" >&2')
    agent = f"command:sh @{{{tmp_path}/agent.sh}} --any {planted['argument']}"
    run = suites.run(suite, tmp_path / "run", models=[model], agent=agent)
    assert "--any ***" in json.dumps(run.report())
    assert leaks(planted, tmp_path / "run") == []
