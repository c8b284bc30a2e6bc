"""An instance as a task: its image, its gold patch and the benchmark's verification."""

import json
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from pathlib import Path

from streams.solutions import solution_reference
from streams.swe_bench_pro.instances import Instance
from weave.blobs import Blobs
from weave.errors import InputError
from weave.reading import parse, read_text
from weave.sandbox import Limits, Native, Script, Verifier
from weave.suite import Task, with_input
from weave.templates import Prompt
from weave.tree import MAX_FILE_BYTES, Entry, store_tree

TEST_SECONDS = 3600
LIMITS = Limits(memory_mb=30 * 1024, processes=8192)

_HERE = Path(__file__).parent
_INSTRUCTION = Prompt(_HERE / "instruction.jinja")


def instance_task(
    place: str, instance: Instance, at: datetime, image: str, scripts: Path | None, blobs: Blobs
) -> Task:
    """`scripts` is the benchmark's run_scripts folder, for rows that do not hold their own."""
    base = {"BASE_COMMIT": instance.base_commit}
    verification = Script(
        command="bash /workspace/verify.sh",
        files=_store(_verifier_files(place, instance, scripts), blobs),
        folder="/workspace",
        env={**base, "TEST_SECONDS": str(TEST_SECONDS)},
        seconds=TEST_SECONDS + 600,
    )
    native = Native(
        workdir="/app",
        setup=(_own_script("prepare.sh", base, blobs),),
        solution=Script(
            command="git apply -v /solution/gold.patch",
            files=_store({"gold.patch": instance.patch}, blobs),
            folder="/solution",
        ),
        verifier=Verifier(
            script=verification, metric="resolved", handover=_own_script("hand_over.sh", {}, blobs)
        ),
    )
    fields = {
        "id": instance.instance_id,
        "at": at,
        "instruction": _INSTRUCTION.render(instance=instance),
        "query": instance.problem_statement,
        "environment": {"image": image, "limits": LIMITS, "native": native},
        "reference": solution_reference(with_input("git apply -v", instance.patch)),
        "deliverable": "files",
    }
    return parse(Task, fields, place)


def _verifier_files(place: str, instance: Instance, scripts: Path | None) -> dict[str, str]:
    def script(cell: str, name: str) -> str:
        if scripts:
            return read_text(scripts / instance.instance_id / name, MAX_FILE_BYTES)
        if not cell or cell.lstrip().startswith(("http://", "https://", "s3://")):
            raise InputError(
                f"{place}: this row does not hold its {name}. Give --scripts the run_scripts "
                "folder of the benchmark's repository, scaleapi/SWE-bench_Pro-os."
            )
        return cell.replace("\r\n", "\n")

    last_line = instance.before_repo_set_cmd.strip().rpartition("\n")[2]
    return {
        "verify.sh": _source("verify.sh"),
        "run_script.sh": script(instance.run_script, "run_script.sh"),
        "parser.py": script(instance.parsing_script, "parser.py"),
        "bring_tests.sh": f"{last_line}\n",
        "selected.txt": ",".join(instance.selected_test_files_to_run),
        "required.json": json.dumps(sorted({*instance.fail_to_pass, *instance.pass_to_pass})),
    }


def _own_script(name: str, env: dict[str, str], blobs: Blobs) -> Script:
    files = _store({name: _source(name)}, blobs)
    return Script(command=f"bash /workspace/{name}", files=files, folder="/workspace", env=env)


@cache
def _source(name: str) -> str:
    return (_HERE / "scripts" / name).read_text(encoding="utf-8")


def _store(texts: Mapping[str, str], blobs: Blobs) -> str:
    contents = {name: text.encode(errors="replace") for name, text in texts.items()}
    return store_tree({name: Entry("file", blobs.put(c)) for name, c in contents.items()}, blobs)
