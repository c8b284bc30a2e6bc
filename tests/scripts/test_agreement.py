"""Set-up cannot import Weave, so these hold what it assumes to what is so."""

import os
import re
import subprocess
import sys
import tomllib
from importlib.metadata import distribution
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts.bootstrap.packages import DOCTOR_NEEDS
from scripts.bootstrap.quickstart import DEMO_MODEL
from scripts.bootstrap.sandbox import IMAGE_SIZES
from weave.cli import demo
from weave.sandbox.docker import DEFAULT_IMAGE

CHECKOUT = Path(__file__).resolve().parents[2]


def test_the_sizes_are_those_of_what_the_demo_downloads() -> None:
    assert demo.AGENT.partition("?")[0] == f"local/{DEMO_MODEL}"
    assert DEFAULT_IMAGE in IMAGE_SIZES


def pins_on(platform):
    lines = (CHECKOUT / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert [pin for pin in pins if not re.fullmatch(r"==[\w.]+", str(pin.specifier))] == []
    held = (
        pin for pin in pins if not pin.marker or pin.marker.evaluate({"sys_platform": platform})
    )
    return {pin.name: str(pin.specifier).removeprefix("==") for pin in held}


def test_a_mac_is_not_held_to_versions_that_older_macs_have_no_wheel_for():
    assert pins_on("linux").keys() - pins_on("darwin").keys() == {"onnxruntime", "torch"}


def test_every_requirement_has_a_plain_pin_that_meets_it() -> None:
    pins = pins_on("linux")
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    for wanted in map(Requirement, chain(project["dependencies"], *extras.values())):
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier, wanted


def link_with_dependencies(name: str, folder: Path) -> None:
    package = distribution(name)
    for top in {file.parts[0] for file in package.files or []} - {"..", "__pycache__"}:
        if not (folder / top).is_symlink():
            (folder / top).symlink_to(str(package.locate_file(top)))
    for needed in map(Requirement, package.requires or []):
        if needed.marker is None or needed.marker.evaluate({"extra": ""}):
            link_with_dependencies(needed.name, folder)


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap runs only on Linux")
def test_the_first_packages_are_enough_to_try_both_sandboxes(tmp_path: Path) -> None:
    for name in DOCTOR_NEEDS:
        link_with_dependencies(name, tmp_path)
    [record] = [f for f in distribution("weave-bench").files or [] if f.name == "METADATA"]
    (tmp_path / record.parts[0]).symlink_to(Path(record.locate()).parent)
    settings = {"PYTHONPATH": str(tmp_path), "DOCKER_HOST": f"unix://{tmp_path}/absent"}

    def doctor(*arguments: str) -> str:
        command = [sys.executable, "-S", "-m", "weave", "doctor", *arguments]
        environment = {**os.environ, **settings}
        result = subprocess.run(command, cwd=CHECKOUT, env=environment, capture_output=True)
        return (result.stdout + result.stderr).decode()

    assert "A bubblewrap sandbox runs" in doctor()
    assert "No Docker engine answers" in doctor("--sandbox", "docker")


@pytest.mark.docker
def test_the_probe_names_only_an_image_that_must_be_pulled(docker_image: str) -> None:
    probe = [sys.executable, "-I", str(CHECKOUT / "scripts" / "bootstrap" / "docker_probe.py")]
    assert subprocess.check_output([*probe, docker_image]) == b""
    assert subprocess.check_output([*probe, "weave-test:absent"]) == b"weave-test:absent\n"
