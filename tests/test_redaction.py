"""What a label or a message may show. Every key here is invented."""

import base64
import io
import json
import random
import re
import string
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

import weave
from weave.reading.options import label_with_options
from weave.redaction import RedactingStream, redact, show_argument, without_credentials

SECRETS = ["hunter2hunter2", "x7Kq2m", "48392017", "correct horse battery staple", "p@ss/w0rd!#"]


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize(
    "place",
    [
        lambda secret: secret,
        lambda secret: json.dumps({"X-Anything": secret}),
        lambda secret: {"llm": [{"x": secret}]},
        lambda secret: SimpleNamespace(x=secret),
        lambda secret: f"redis://:{quote(secret, safe='')}@host:6379/0",
        lambda secret: f"https://example.org/v1?code={quote(secret, safe='')}",
        lambda secret: f"https://example.org/{quote(secret, safe='')}/v1",
    ],
)
def test_a_secret_is_hidden_whatever_it_is_called(place, secret):
    label = label_with_options("Mine", {"x": place(secret), "k": 3})
    assert secret not in label and quote(secret, safe="") not in label
    assert label.startswith("Mine?k=3&x=")


@given(st.integers().map(random.Random))
def test_a_random_secret_is_hidden_in_an_option_and_a_command(dice):
    secret = "".join(dice.choices(string.ascii_letters + string.digits, k=dice.randint(8, 40)))
    for argument in (f"m?a={secret}", f"command:A={secret} run -p{secret} --to '{secret} b'"):
        assert secret not in show_argument(argument)


@pytest.mark.parametrize(
    "text",
    [
        "m?context_window=131072&max_tokens=200000&seed=1234567&temperature=0.25",
        "m?api_base=http://127.0.0.1:8000/v1&api_key_env=LABORATORY_KEY",
        'm?extra_body={"top_k":20,"reasoning":{"effort":"high"}}',
        "Mine?mode=most_recent&ranker=bm25&rerank=true&sort_key=date&style=简洁",
        "Mine?embedder=text-embedding-3-small&llm=openai/gpt-4o-mini&template=prompts/short.txt",
        "process?command=python3 -m my_memory --depth 3",
        "mcp?command=npx -y @modelcontextprotocol/server-memory&env.FILE={folder}/memory.jsonl",
        "process?env=LAB_SETTINGS_FILE,HF_HOME",
        "command:python3 @{agent.py} --model $WEAVE_MODEL",
    ],
)
def test_an_ordinary_option_is_shown(text):
    assert show_argument(text) == text


def test_a_password_of_one_word_is_hidden_under_a_name_that_says_so():
    assert show_argument("Mine?pwd=dragon&mode=dragon") == "Mine?pwd=***&mode=dragon"


@pytest.mark.parametrize(
    ("argument", "secret"),
    [
        ("Mine?api_key=lab-123", "lab-123"),
        ('m?extra_headers={"X-Gateway": "Bearer lab-1234"}', "lab-1234"),
        ("Mine?a=sk-1234", "sk-1234"),
        ("Mine?env=LAB=w8Yj3vRq2", "w8Yj3vRq2"),
    ],
)
def test_a_short_key_is_hidden(argument, secret):
    assert secret not in show_argument(argument)


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("Refused AIzaSyD-kQw_Zx7r-pLm9Vb_TnYc-3hGfUe", "Refused ***"),
        ("Refused ghp_kQwZxrpLmVbTnYchGfUeWqoPzXj", "Refused ***"),
        ("No mongodb://me:pa/s9Zq@db/x", "No mongodb://***@db/x"),
        ("No http://localhost:4873/@scope/name", None),
        ("No Qwen/Qwen3-Coder-30B-A3B-Instruct-FP8: ContextWindowExceededError", None),
    ],
    # pytest puts a test's id in a variable, whose value would be hidden for that reason.
    ids=lambda _: "",
)
def test_a_message_loses_a_key_of_unknown_origin_and_keeps_names(said, shown):
    assert redact(said) == (shown or said)


def test_a_message_loses_any_variable_however_it_is_spelled(monkeypatch):
    value = 'gT5-u"q8/Lm2+zzR'
    monkeypatch.setenv("ANY", value)
    monkeypatch.setenv("DATABASE", "postgres://app:tangerine-oboe-41-kiln@db/x")
    monkeypatch.setenv("STAGE", "production")
    spellings = [value, json.dumps(value)[1:-1], quote(value, safe=""), "tangerine-oboe-41-kiln"]
    for spelled in (*spellings, base64.b64encode(value.encode()).decode(), "q8/Lm2+zzR"):
        assert redact(f"production refused {spelled}.") == "production refused ***."
    screen = io.StringIO()
    print("Warning:", value, file=RedactingStream(screen))
    assert screen.getvalue() == "Warning: ***\n"


def test_a_message_loses_a_key_that_came_from_a_file(tmp_path):
    said = f"KeyError in {tmp_path}: sk-a81Kd0qLmZ73hhTy2 of https://me:pw@example.org"
    assert redact(said) == f"KeyError in {tmp_path}: *** of https://***@example.org"


def test_a_new_key_keeps_a_models_identity_and_any_other_change_does_not():
    def identity(key="a81Kd0qLmZ7", route="azure", stop="<|end|>", path="lab-gpt4o-eu2-7731"):
        settings = {
            "extra_headers": {"Helicone-Auth": f"Bearer {key}", "X-Own": key, "X-Route": route},
            "api_base": f"https://me:{key}@example.org/{path}?code={key}",
            "aws_session_token": key,
            "stop": [stop],
        }
        return without_credentials("", settings)

    assert identity() == identity(key="Zq0pX4nn8Tb")
    for change in ({"route": "bedrock"}, {"stop": "<|eot|>"}, {"path": "lab-gpt4o-eu2-7732"}):
        assert identity() != identity(**change)


def test_a_published_config_file_loses_settings_that_this_process_never_read():
    config = """named_models:
  mine:
    model: openai/in-house-7b-v3
    api_key_env: LAB
    concurrency: 8

    session: {0}1
    extra_headers:
      X-Jar: id={0}2
    extra_query: {{code: {0}3}}
agent: "command:sh agent.sh --any {0}4"
memories: [bm25, mine.py:Mine?mode=fast&a={0}5]
"""
    assert redact(config.format("q7Zk2xWp")) == re.sub(r"(id=)?\{0}\d", "***", config).format()


def test_a_wrong_setting_is_quoted_without_its_secret():
    with pytest.raises(weave.WeaveError, match=r"Mine\?a=\*\*\*'"):
        weave.dry_run("starter", models=[{"x": "mine.py:Mine?a=w8Yj3vRq1"}])


def test_advice_may_name_a_place_that_a_hidden_command_holds():
    command = "sh -c 'serve q81zKx0Pw7mm {folder}; true'"
    assert redact("Give {folder}, not q81zKx0Pw7mm.", command) == "Give {folder}, not ***."
