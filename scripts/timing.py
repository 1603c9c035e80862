"""What the two timing scripts share: the peers, and the clock from a save to the reload."""

import socket
import statistics
import subprocess
import threading
import time
import venv
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parents[1]
PEERS = ["mkdocs", "mkdocs-material", "mkdocs-macros-plugin", "zensical"]
NUMERICAL = ["gmpy2", "matplotlib", "mpmath", "numpy", "scipy"]
SAVES = 5
PATIENCE = 600  # seconds
SECONDS_TO_SETTLE = 4  # before each save, as an author would pause


def install_peers(folder: Path) -> Path:
    """Into a throwaway environment, with the same numerical libraries as ours."""
    venv.create(folder, with_pip=True)
    install = ["install", "--quiet", "--constraint", ROOT / "constraints.txt", *PEERS, *NUMERICAL]
    subprocess.run([folder / "bin" / "pip", *install], check=True)
    return folder / "bin"


@dataclass
class Server:
    address: str
    noticed: list[float] = field(default_factory=list)  # when MkDocs said that it saw a change

    def wait_for(self, url: str, words: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(OSError), urlopen(f"http://{self.address}/{url}") as response:
                if words in response.read().decode():
                    return
            time.sleep(0.01)
        raise SystemExit(f"{url} never showed {words}")

    def time_saves(self, url: str, save: Callable[[str], None]) -> tuple[float, float]:
        """Median seconds until the server notices, and from then until `url` shows the edit.

        Zensical is told of a change at once, so all of its time is of the second kind.
        """
        delays, reloads = [], []
        for count in range(SAVES):
            time.sleep(SECONDS_TO_SETTLE + count / 10)  # out of step with MkDocs's polling
            self.noticed.clear()
            saved = time.perf_counter()
            save(f"Saved{count}")
            self.wait_for(url, f"Saved{count}")
            shown, noticed = time.perf_counter(), next(iter(self.noticed), saved)
            delays.append(noticed - saved)
            reloads.append(shown - noticed)
        return statistics.median(delays), statistics.median(reloads)


@contextmanager
def serving(program: Path, folder: Path, environment: Mapping[str, str]) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        server = Server(f"127.0.0.1:{probe.getsockname()[1]}")
    with subprocess.Popen(
        [program, "serve", "--dev-addr", server.address],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:

        def listen() -> None:
            for line in process.stdout:
                if "Detected file changes" in line:
                    server.noticed.append(time.perf_counter())

        listener = threading.Thread(target=listen)
        listener.start()
        try:
            server.wait_for("", "</html>")
            yield server
        finally:
            process.terminate()
            listener.join()


def replacing(file: Path, old: str) -> Callable[[str], None]:
    """Saves the file as it is now, with a word put before the first `old`."""
    text = file.read_text("utf-8")
    assert old in text
    return lambda word: file.write_text(text.replace(old, f"{word} {old}", 1), "utf-8")
