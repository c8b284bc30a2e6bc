"""What is replaced, and what must be left alone. Every name and key here is invented."""

import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from streams.reconstruction import Person
from streams.reconstruction.privacy.pseudonyms import Pseudonyms
from streams.reconstruction.privacy.scrubber import Scrubber

PEOPLE = [
    Person("Alice Okafor", ("aokafor",), ("alice@corp.example", "77+zibbly@noreply.example")),
    Person("Will Page", addresses=("maintainers@corp.example",)),
    Person("王小明"),
    Person("高峰"),
    Person("José Müller"),
    Person("May Brown"),
    Person("root"),
    Person("Alice Vantongeren"),
]
# Built from parts, so that no scanner takes this file for a leak.
GITHUB = "ghp" + "_" + "a1B2c3D4e5" * 3 + "F6g7H8"
AWS = "AKIA" + "Q3EGRZ7XW2M4PL5N"
MODEL_KEY = "sk" + "-ant-api03-" + "Zx81kQ-w_7" * 4
JWT = "eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjMifQ.c2lnbmF0dXJlLTEyMzQ1Njc4OTA"
KEY_BODY = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC\nBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj=="
LINKS = "[cv](Person01.md) [w](Person03.md)"
MEETING = "https://meet.example/j/1?pwd=SECRET001"


def scrubber_of(text):
    pseudonyms = Pseudonyms()
    people = {pseudonyms.person(person.name): [person] for person in PEOPLE}
    return Scrubber(people, [text], pseudonyms)


def scrub(text, prose=True):
    return scrubber_of(text).text(text, prose=prose)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Alice Okafor; Okafor, Alice; OKAFOR", "Person01; Person01; PERSON01"),
        ("alice_okafor.md AliceOkafor @zibbly", "person01.md Person01 @person01"),
        ("Jose Muller met Müller", "Person05 met Person05"),
        ("由王小明负责，小明说好。", "由Person03负责，Person03说好。"),
        ("出席：王 小明、高峰、Okafor", "出席：Person03、Person04、Person01"),
        ("Will Page agreed. Will to book it.", "Person02 agreed. Person02 to book it."),
        ("Present: Will, Brown. Ask @will", "Present: Person02, Person06. Ask @person02"),
        ("Sync with Will about will.md", "Sync with Person02 about person02.md"),
        ("Will thinks so, and May said no", "Person02 thinks so, and Person06 said no"),
        (
            "- [x] Will: book it\n* Will\n## Will",
            "- [x] Person02: book it\n* Person02\n## Person02",
        ),
        ("1. Will - book it, for Mr. Page", "1. Person02 - book it, for Person02"),
        ("- 小明整理材料并发给小明的同事", "- Person03整理材料并发给Person03的同事"),
        ("Alice will chair", "Person09 will chair"),
        ("<ALICE@corp.example>", "<person01@example.invalid>"),
        ("请发zed@other.cn。", "请发contact01@example.invalid。"),
        ("Zed Quux <zed@a.org>; Quux", "Person09 <person09@example.invalid>; Person09"),
        ("“陈晓 chen@a.cn”，陈晓", "“Person09 person09@example.invalid”，Person09"),
        ("/home/aokafor/x /Users/tim/y", "/home/person01/x /Users/person09/y"),
        (r"C:\\Users\\qzhang\\a, by qzhang", r"C:\\Users\\person09\\a, by person09"),
        ("+86 138 0013 8000 或13800138000。", "5550000001 或5550000001。"),
        ("(415) 555-2671, or +1 415 555 2671", "5550000001, or 5550000001"),
        ("电话：010-62345678", "电话：5550000001"),
        (r'"hello\nOkafor\nzed@a.org"', r'"hello\nPerson01\ncontact01@example.invalid"'),
        ("okafor2026.md, AliceOkaforReport", "person012026.md, Person01Report"),
        ("[cv](Alice%20Okafor.md) [w](%E7%8E%8B%E5%B0%8F%E6%98%8E.md)", LINKS),
        ("\x1b[01;32mAlice Okafor\x1b[0m", "\x1b[01;32mPerson01\x1b[0m"),
        (r'"a\nokafor \u738b\u5c0f\u660e"', r'"a\nperson01 Person03"'),
        (r'"\347\216\213\345\260\217\346\230\216.md"', '"Person03.md"'),
        (r'"Jos\u00e9 M\u00fcller" M%C3%BCller.md', '"Person05" Person05.md'),
        ("file=%2Fhome%2Faokafor on Joses-MacBook-Pro", "file=%2Fhome%2Fperson01 on Person05-Pro"),
        (f"{GITHUB} {AWS}", "SECRET001 SECRET002"),
        (f"export KEY={MODEL_KEY}", "export KEY=SECRET001"),
        (f"Authorization: Bearer {JWT}", "Authorization: Bearer SECRET001"),
        ('password = "hunter2!x"\nuse hunter2!x', 'password = "SECRET001"\nuse SECRET001'),
        ("https://meet.example/j/1?pwd=QZxkLmRWzdatEgJbA7dCerlQ.1", MEETING),
        ("db-password: /CrL9fb893xiwVew", "db-password: SECRET001"),
        ("Ștefan Țurcanu said so", "Person09 said so"),
        ("Nguyễn Thị Hương said so", "Person09 said so"),
        ("Trần Văn Đức, Nguyen Van An", "Person09, Person10"),
        ("/home/mark/x /home/page/y", "/home/person09/x /home/person10/y"),
        ("[![a](b.svg?token=ppEuaNXBW4)](c/d)", "[![a](b.svg?token=SECRET001)](c/d)"),
        ("DB_PASSWORD=s3cr3tpw", "DB_PASSWORD=SECRET001"),
        ("密码：233233\n订单 233233", "密码：SECRET001\n订单 233233"),
        ("postgres://app:Tr0ub4dor@db/x", "postgres://app:SECRET001@db/x"),
        (
            f"-----BEGIN PRIVATE KEY-----\n{KEY_BODY}\n-----END PRIVATE KEY-----",
            "-----BEGIN PRIVATE KEY-----\nSECRET001\n-----END PRIVATE KEY-----",
        ),
    ],
)
def test_what_identifies_someone_gets_one_pseudonym(text, expected):
    assert scrub(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Will the page be ready in May? We will ask the maintainers. May 5 is a brown day.",
        "Read the Will before the Free Will Debate.",
        'clientSecret: "clientSecret"',
        "Page 3 shows malice, and the root cause.",
        "避开早高峰期，流量达到高峰。从小明白这个道理。",
        "git@github.com:a/b.git logo@2x.png react@18.2.0 a@self.weight",
        "https://site.example/home/about /home/user/x /home/runner/work",
        "2026-01-05 10:30, v1.2.3.4, 192.168.100.200, #13812345678, 1,234,567,890, +3.1415926535",
        "https://ci.example/runs/13812345678 at 1736000000",
        'password = os.environ["PASSWORD"]; secret = "${SECRET}"; password: str',
        "commit 3f786850e387550fdab836ed7e6dc881de23001b task-runner-configuration-2026",
        "Claude Code, Visual Studio Code and the Apache License. Mark Deprecated, Max Retries.",
        "黄金周的金融数据由程序自动生成，任务和方案见文档，周报、余额、时间都已更新。",
        'password: "Password is required", token = next_token2, key: "user_profile_v2"',
        "def login(user, password=None, secret=settings.SECRET): the password of the user",
        "POSTGRES_PASSWORD=postgres mysql -p app --password=$DB_PASSWORD 12:30:45:10:22",
        '"integrity": "sha512-Zx81kQw7Lm0Pq4Rt9Yb2Vc6Nd3Hs5Jf8", toolu_01Zx81kQw7Lm0Pq4Rt9Yb2Vc',
        "import { Prisma } from '@prisma/client'; thanks @dependabot",
        "--- PASS: TestHalf/even (0.01s)\nXPASS: test_a2.sh\nPASS src/a1.test.ts",
        "pass=123456 fail=0 | 100% PASS | 1079/1532ms",
        "PASSWORD_FILE=/run/secrets/db1, token_type: oauth2, the key of sha256(x), /key|token2/",
        "Logs go to Grafana Loki, with a Per-Team Key, by @floating-window\n"
        "GRAFANA_LOKI_URL\nGRAFANA_LOKI_USER\nGRAFANA_LOKI_PORT",
        "pass: !!hasCost, --pass: #16a34a; SecretKey::from_slice(&bytes); f(pass: boolean): void",
        "eval_2026-02-20T21-38-05-833Z, as of Sun Jun 7. Add a test: France's capital is Paris.",
        "tests/test_auth.py::test_password_reset2 PASSED; test_secret::case_1 ... ok",
        "We moved from North Virginia to Northern Ireland.",
        'navigate("/home/settings"); GET /home/dashboard/stats',
        "function seal(password: Uint8Array, key: Uint8Array, secret: X25519KeyPair)",
        "key_type = _SSH_ED25519; self.key = ed25519_key; key_file: id_ed25519",
        "password_encryption = scram-sha-256, primary key user_id2, tests pass python3.12",
        "kubectl get secret tls --context us-east-1; (root / name).chmod(0o755); admin/v2beta10",
        "a={cookie:1,findKey:1,find2:1,ctrlKey:!0,ref:!0};if(45==o||95==o||o>1)o=(o=o+3864292196)",
        'form={password:"",path:i,port:""};show(label("Password:"),field("p"))',
        "Acme Support wrote APPLICATION_SETTINGS_VERSION_2",
    ],
)
def test_ordinary_words_and_numbers_stay(text):
    assert scrub(text) == text


@pytest.mark.parametrize(
    "line",
    [
        "redis://:{}@cache:6379/0",
        "curl -H 'Authorization: token {}' https://api.example",
        "Authorization: Basic {}",
        "curl -s -u deploy:{} https://api.example",
        "mysql -uroot -p{} shop",
        "restore --password {} --yes",
        "Cookie: theme=dark; connect.sid={}",
        "Set-Cookie: _shop={}; Path=/",
        "machine api.example login deploy password {}",
        "machine api.example\n  login deploy\n  password {}",
        "     3→db.example:5432:shop:deploy:{}",
        "Server=db;User Id=sa;Password={};Encrypt=true",
        '{{\\"client_secret\\": \\"{}\\"}}',
        "<password>{}</password>",
        "CREATE USER app WITH PASSWORD '{}';",
        "the password is {}, try again",
        "stripe listen printed whsec_{0}{0}",
        "sbp_{0}{0}",
        "DB_PASSWORD_STAGING={}",
        "ENV API_TOKEN {}",
        "**Password:** {}",
        "| admin | password | {} |",
        "Das Passwort ist {}",
        'process.env.JWT_SECRET || "{}"',
        '<add key="SmtpPassword" value="{}" />',
        "- name: DB_PASSWORD\n  value: {}",
        'smtp.login("deploy", "{}")',
        "echo {} | sudo -S reboot",
        "https://discord.example/api/webhooks/1234/{0}{0}",
    ],
)
def test_a_random_credential_goes_wherever_it_stands(line):
    dice = random.Random(line)
    for _ in range(20):
        secret = "".join(dice.choices(string.ascii_letters + string.digits, k=15)) + "7"
        clean = scrub(
            f"{line.format(secret)}\nthen use {secret}" if "{}" in line else line.format(secret)
        )
        assert secret not in clean and "SECRET001" in clean


@pytest.mark.parametrize("password", ["Winter19_cf3", "hunter2024", "dragon123", "Zx81kQw7Lm0Pq4R"])
@pytest.mark.parametrize(
    "line",
    [
        "the password is {}, try again",
        "DB_PASSWORD_STAGING={}",
        'user.set_password("{}")',
        "htpasswd -b .htpasswd deploy {} && ls",
        'gh secret set DEPLOY --body "{}"',
        "kubectl create secret generic db --from-literal=db={}",
        "Use admin / {} there.",
        "Login: root/{}",
        "API_TOKEN={}",
        'connect(apiKey="{}")',
        "auth_token: {}",
        "My API key is {}",
    ],
)
def test_a_password_that_someone_chose_goes_too(line, password):
    assert scrub(line.format(password)) == line.format("SECRET001")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('JWT_SECRET="purple monkey dish washer"', 'JWT_SECRET="SECRET001"'),
        ("SESSION_SECRET=purple monkey dish washer", "SESSION_SECRET=SECRET001"),
        ("  passphrase: correct-horse-battery-staple", "  passphrase: SECRET001"),
        (
            "1→-----BEGIN PRIVATE KEY-----\n2→" + KEY_BODY.replace("\n", "\n3→") + "\n4→",
            "1→-----BEGIN PRIVATE KEY-----\nSECRET001\n4→",
        ),
        (
            "Ottilie Brandsma met Alice Vintermark. Brandsma left.",
            "Person09 met Person10. Person09 left.",
        ),
        ("Ask Priya, Dr Quennell or Xiaoming Wang.", "Ask Person10, Dr Person11 or Person09."),
        (
            '{"login":"tessaholm","name":"Tessa Holm"} @tholm-dev',
            '{"login":"person09","name":"Person09"} @person09',
        ),
        ("会议由陈思远主持，李娜记录。", "会议由Person09主持，Person10记录。"),
        ("出席：赵雪、林子涵、欧阳文博", "出席：Person09、Person11、Person10"),
    ],
)
def test_passphrases_and_people_whom_the_source_does_not_list_go_too(text, expected):
    assert scrub(text) == expected


def test_a_listed_account_that_is_a_word_goes_from_its_home_folder():
    scrubber = Scrubber({"Person01": [Person("pixel")]}, [], Pseudonyms())
    assert scrubber.text("/home/pixel /home/orders", prose=False) == "/home/person01 /home/orders"


def test_the_parts_of_a_handle_are_no_names():
    people = {"Person01": [Person("minawu-qrlab")], "Person02": [Person("deploy-check")]}
    text = (
        "# QRLAB\n## Deploy\n- Deploy (staging), qrlab-monthly.md by minawu-qrlab and deploy-check"
    )
    expected = text.replace("minawu-qrlab", "person01").replace("deploy-check", "person02")
    assert Scrubber(people, [text], Pseudonyms()).text(text, prose=True) == expected


@pytest.mark.parametrize("participates", [False, True])
def test_a_package_keeps_its_name_unless_that_is_a_participants(participates):
    people = {"Person01": [Person("zorbex", participates=participates)]}
    text = "".join(f"import {{ part{n} }} from '@zorbex/core';\n" for n in range(5))
    text += "Zorbex reads .zorbex/targets.yaml"
    clean = Scrubber(people, [text], Pseudonyms()).text(text, prose=False)
    assert "orbex" not in clean if participates else clean == text


def test_output_that_quotes_a_pseudonym_keeps_it():
    text = 'password = "hunter2!x"  # /home/aokafor, alice@corp.example, +1 415 555 2671'
    scrubber = scrubber_of(text)
    clean = scrubber.text(text, prose=False)
    assert scrubber.text(clean, prose=False) == clean != text


def test_code_keeps_a_function_that_is_named_after_a_stranger():
    code = "# By Ottilie Brandsma\nx = special.brandsma(1)\n"
    assert scrub(code, prose=False) == code.replace("Ottilie Brandsma", "Person09")


def test_code_keeps_its_words_and_loses_its_credits():
    code = "@will\nclass Page(Will):\n    brown = Brown(13812345678)\n"
    assert scrub(code, prose=False) == code
    assert scrub('__author__ = "Will"  # Okafor', prose=False) == (
        '__author__ = "Person02"  # Person01'
    )


@given(st.text(), st.sampled_from(["Alice Okafor", "王小明", GITHUB]), st.text())
def test_a_full_name_or_a_key_goes_from_any_text(before, private, after):
    assert private not in scrub(f"{before} {private} {after}")
