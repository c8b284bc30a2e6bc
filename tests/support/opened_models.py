"""Models opened as the engine opens them, with no real wait between retries."""

import threading

from weave.models.spec import open_model, read_model_spec


class Sleepless(threading.Event):
    def __init__(self):
        super().__init__()
        self.waits = []

    def wait(self, timeout=None):
        self.waits.append(timeout)
        return False


def opened(spec, stop=None):
    return open_model(read_model_spec(spec), stop or Sleepless())
