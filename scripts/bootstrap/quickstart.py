"""What `scripts/quickstart` sets up for `weave demo`."""

from collections.abc import Sequence

from scripts.bootstrap.environment import Environment
from scripts.bootstrap.machine import Machine
from scripts.bootstrap.packages import install_command, install_everything
from scripts.bootstrap.sandbox import prove_sandbox

DEMO_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
DEMO_MODEL_SIZE = "0.7 GB"


def prepare_demo(environment: Environment, machine: Machine, arguments: Sequence[str]) -> list[str]:
    """Install what the demo needs with these arguments, and return its command."""
    command = [str(environment.weave), "demo", *arguments]
    install_command(environment)
    if {"-h", "--help"} & {*arguments}:
        return command
    kind, image = _value(arguments, "--sandbox"), _value(arguments, "--image")
    fall_back = prove_sandbox(environment, machine, kind, image)
    model, judge = _value(arguments, "--model"), _value(arguments, "--judge")
    is_local = model is None or any(name and name.startswith("local/") for name in (model, judge))
    models = {} if model else {DEMO_MODEL: DEMO_MODEL_SIZE}
    install_everything(environment, machine, ["local"] if is_local else [], models)
    return [*command, *fall_back]


def _value(arguments: Sequence[str], flag: str) -> str | None:
    """The flag's last value, which is the one that the demo takes."""
    value = None
    for word, following in zip(arguments, [*arguments[1:], None], strict=False):
        if word == flag:
            value = following
        elif word.startswith(f"{flag}="):
            value = word.removeprefix(f"{flag}=")
    return value
