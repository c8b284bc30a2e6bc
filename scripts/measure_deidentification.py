"""Measure what de-identification catches, on examples that were not used to write it.

python scripts/measure_deidentification.py CREDSWEEPER_CLONE
"""

import argparse
import gzip
import json
import random
import re
import zlib
from collections.abc import Iterable
from pathlib import Path

from faker import Faker

from streams.reconstruction.privacy.pseudonyms import Pseudonyms
from streams.reconstruction.privacy.scrubber import Scrubber

SAMPLE = 500
ENGLISH = (
    "The draft went to {} on Friday.",
    "- {}",
    "{} will book the room.",
    "Invoice 114, {}, paid",
    "Reported by {}.",
)
CHINESE = ("草稿周五发给了{}。", "- {}", "{}下周预订会议室。", "114号发票，{}，已付", "由{}提出。")
# CredSweeper also reports these, which grant no access.
NO_CREDENTIALS = re.compile(r"(?i)UUID|Nonce|Salt|Client ID|Bucket|Domain|\bID\b|Certificate")

Example = tuple[str, list[str]]
"""A text, and what must be gone from it."""


def credentials(clone: Path) -> list[Example]:
    """The distinct values that another scanner's tests expect, each in its own line alone."""
    findings = json.loads((clone / "tests/data/output.json").read_text("utf-8"))
    lines = {
        each["value"]: each["line"]
        for finding in findings
        for each in finding["line_data_list"]
        if len(finding["line_data_list"]) == 1 and not NO_CREDENTIALS.search(finding["rule"])
    }
    return [(line, [value]) for value, line in lines.items() if value in line]


def real_names() -> list[str]:
    """Those who signed the changelogs of this machine's Debian packages."""
    signed: set[str] = set()
    for path in Path("/usr/share/doc").glob("*/changelog.Debian.gz"):
        text = gzip.decompress(path.read_bytes()).decode(errors="replace")
        signed.update(re.findall(r"(?m)^ -- ([^\W\d][^<\d()]+ [^<\d()]+) <", text))
    people = sorted(name for name in signed if not re.search("Debian|Team|Ubuntu|Build", name))
    return random.Random(0).sample(people, min(SAMPLE, len(people)))


def in_sentences(names: Iterable[str], sentences: tuple[str, ...]) -> list[Example]:
    """A name counts as caught only if no word of it is left, or in Chinese neither end."""
    return [
        (sentences[at % len(sentences)].format(name), _parts(name)) for at, name in enumerate(names)
    ]


def _parts(name: str) -> list[str]:
    return re.findall(r"\w{3,}", name) or [name] if " " in name else [name[:2], name[-2:]]


def caught(examples: list[Example]) -> str:
    """Each is scrubbed alone, with nobody listed, so that no example helps another."""
    # The other half was read while the rules were written.
    examples = [each for each in examples if zlib.crc32(each[1][0].encode()) % 2]
    gone = 0
    for text, private in examples:
        clean = Scrubber({}, [text], Pseudonyms()).text(text, prose=True)
        gone += not any(part in clean for part in private)
    return f"{gone} of {len(examples)} ({gone / len(examples):.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path, help="a clone of github.com/Samsung/CredSweeper")
    clone = parser.parse_args().clone
    chinese = Faker("zh_CN")
    chinese.seed_instance(2)
    print("Credentials:", caught(credentials(clone)))
    print("Names in Latin letters:", caught(in_sentences(real_names(), ENGLISH)))
    print("Chinese names:", caught(in_sentences((chinese.name() for _ in range(SAMPLE)), CHINESE)))


if __name__ == "__main__":
    main()
