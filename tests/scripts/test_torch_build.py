import pytest

from scripts.bootstrap.console import SetupFailed
from scripts.bootstrap.torch_build import CPU_INDEX
from tests.scripts.laptop import Laptop, in_order


def test_a_cpu_build_that_pip_sees_needs_no_other_index(laptop: Laptop) -> None:
    laptop.suppose("pip-sees-cpu-torch")
    laptop.quickstart()
    transcript = laptop.transcript()
    assert in_order(transcript, "0.2 GB  torch", "torch==2.13.0+cpu", "[local]")
    assert CPU_INDEX not in transcript


def test_linux_with_no_gpu_takes_only_torch_from_the_cpu_index(laptop: Laptop) -> None:
    laptop.quickstart()
    [call] = [line for line in laptop.transcript().splitlines() if "--index-url" in line]
    assert call.endswith(f"--no-deps torch==2.13.0+cpu --index-url {CPU_INDEX}")


def test_a_driver_with_no_card_is_no_gpu(laptop: Laptop) -> None:
    laptop.add("nvidia-smi")
    laptop.suppose("no-card")
    laptop.quickstart()
    assert CPU_INDEX in laptop.transcript()


def test_a_gpu_gets_the_cuda_build_after_its_size(laptop: Laptop) -> None:
    laptop.add("nvidia-smi")
    laptop.quickstart()
    transcript = laptop.transcript()
    assert in_order(transcript, "3 GB  torch", "[local]")
    assert "+cpu" not in transcript


def test_an_unreachable_cpu_index_gives_the_larger_size_first(laptop: Laptop) -> None:
    laptop.suppose("cpu-index-is-down")
    laptop.quickstart()
    assert in_order(laptop.transcript(), "--index-url", "CUDA: about 3 GB", "[local]")


def test_a_mac_takes_the_plain_build(laptop: Laptop) -> None:
    laptop.become_a_mac()
    laptop.suppose("engine")
    laptop.quickstart()
    transcript = laptop.transcript()
    assert in_order(transcript, "0.1 GB  torch 2.13.0", "[local]")
    assert "+cpu" not in transcript


def test_an_intel_mac_is_sent_to_hosted_models_which_need_no_torch(laptop: Laptop) -> None:
    laptop.become_a_mac("x86_64")
    laptop.suppose("engine")
    with pytest.raises(SetupFailed, match="--model MODEL"):
        laptop.quickstart()
    laptop.transcript()
    laptop.quickstart("--model", "openai/a", "--judge=openai/b")
    transcript = laptop.transcript()
    assert f"--editable {laptop.checkout}\n" in transcript
    assert "flan-t5" not in transcript
