"""Prints the seconds of containers alone: IMAGE EPISODES STEPS WORKERS none|disabled."""

import shlex
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from scripts.benchmarks.model import trivial_command
from weave.sandbox.docker import connect, find_endpoint


def main() -> None:
    image, network = sys.argv[1], sys.argv[5]
    episodes, steps, workers = map(int, sys.argv[2:5])
    script = " && ".join(f"bash -c {shlex.quote(trivial_command(step))}" for step in range(steps))
    endpoint = find_endpoint()

    def episode(_: int) -> None:
        with connect(endpoint) as client:
            container = client.create_container(
                image,
                entrypoint=["/bin/sh", "-c", script],
                host_config=client.create_host_config(network_mode="none"),
                network_disabled=network == "disabled",
            )
            try:
                client.start(container)
                if client.wait(container)["StatusCode"]:
                    raise SystemExit(f"The commands failed in {image}, which needs bash.")
            finally:
                client.remove_container(container, force=True)

    episode(0)
    started = time.monotonic()
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(episode, range(episodes)))
    print(time.monotonic() - started)


if __name__ == "__main__":
    main()
