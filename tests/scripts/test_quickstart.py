import pytest

from scripts.bootstrap.console import SetupFailed
from tests.scripts.laptop import Laptop, in_order


def test_arguments_reach_the_demo(laptop: Laptop) -> None:
    weave = str(laptop.checkout / ".venv" / "bin" / "weave")
    assert laptop.quickstart("--out", "my runs") == [weave, "demo", "--out", "my runs"]


def test_the_proof_and_the_sizes_come_before_the_large_downloads(laptop: Laptop) -> None:
    laptop.quickstart()
    steps = ("$ weave doctor", "Python packages", "0.7 GB", "torch==", "[local]")
    assert in_order(laptop.transcript(), *steps)


def test_help_needs_no_sandbox_and_nothing_large(laptop: Laptop) -> None:
    laptop.remove("bwrap")
    assert laptop.quickstart("--help")[1:] == ["demo", "--help"]
    transcript = laptop.transcript()
    assert "apt-get" not in transcript
    assert "torch" not in transcript


def test_a_sandbox_that_does_not_run_stops_everything_and_shows_the_fix(laptop: Laptop) -> None:
    laptop.suppose("apparmor")
    with pytest.raises(SetupFailed, match="No sandbox runs"):
        laptop.quickstart()
    transcript = laptop.transcript()
    assert "FAULT The cause.\n      The fix." in transcript
    assert "torch" not in transcript


def test_bubblewrap_is_installed_after_saying_so(laptop: Laptop) -> None:
    laptop.remove("bwrap")
    laptop.suppose("dead-apt-source")
    laptop.quickstart()
    steps = ("Installing bubblewrap", " update", "--no-remove bubblewrap", "$ weave doctor")
    assert in_order(laptop.transcript(), *steps)


def test_a_user_installs_bubblewrap_through_sudo(laptop: Laptop) -> None:
    laptop.remove("bwrap")
    laptop.add("sudo")
    laptop.become_a_user()
    laptop.quickstart()
    assert in_order(laptop.transcript(), "with sudo apt-get", "$ sudo env", "$ apt-get")


@pytest.mark.parametrize(("programs", "has_terminal"), [((), True), (("sudo",), False)])
def test_with_no_way_to_root_the_command_is_given(
    laptop: Laptop, programs: tuple[str, ...], has_terminal: bool
) -> None:
    laptop.remove("bwrap")
    laptop.add(*programs)
    laptop.become_a_user(has_terminal=has_terminal)
    with pytest.raises(SetupFailed, match="apt-get install bubblewrap"):
        laptop.quickstart()


def test_a_failure_of_apt_is_named(laptop: Laptop) -> None:
    laptop.remove("bwrap")
    laptop.suppose("apt-fails")
    with pytest.raises(SetupFailed, match="could not install bubblewrap"):
        laptop.quickstart()


def test_another_linux_gets_the_doctors_advice(laptop: Laptop) -> None:
    laptop.remove("bwrap", "apt-get")
    with pytest.raises(SetupFailed):
        laptop.quickstart()
    assert "The fix." in laptop.transcript()


def test_docker_is_enough_and_the_images_size_comes_first(laptop: Laptop) -> None:
    laptop.remove("bwrap")
    laptop.suppose("engine")
    assert laptop.quickstart()[1:] == ["demo"]
    transcript = laptop.transcript()
    assert in_order(transcript, "python:3.12-slim: about 50 MB", "$ weave doctor")
    assert "apt-get" not in transcript


def test_an_image_that_is_there_is_not_announced(laptop: Laptop) -> None:
    laptop.suppose("engine", "image")
    laptop.quickstart()
    assert "downloads the image" not in laptop.transcript()


def test_docker_that_runs_nothing_falls_back_aloud(laptop: Laptop) -> None:
    laptop.remove("bwrap")
    laptop.suppose("engine", "image-is-broken")
    assert laptop.quickstart()[1:] == ["demo", "--sandbox", "bubblewrap"]
    assert in_order(laptop.transcript(), "The fix.", "falls back", "doctor --sandbox bubblewrap")


@pytest.mark.parametrize("choice", ["--sandbox=docker", "--image=mine"])
def test_a_choice_of_docker_is_not_overruled(laptop: Laptop, choice: str) -> None:
    laptop.suppose("engine", "image-is-broken")
    with pytest.raises(SetupFailed):
        laptop.quickstart(choice)
    transcript = laptop.transcript()
    assert choice.replace("=", " ") in transcript
    assert "bubblewrap" not in transcript


def test_a_choice_of_bubblewrap_pulls_no_image(laptop: Laptop) -> None:
    laptop.suppose("engine")
    laptop.quickstart("--sandbox", "bubblewrap")
    assert "--sandbox docker" not in laptop.transcript()
