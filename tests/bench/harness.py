"""What the benchmarks share: the programs, a scratch home, timing a command, and the tables."""
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PEERS = Path(__file__).resolve().parent / "peers"
BUILD = Path(os.environ.get("BUILD", "build")).resolve()
POOLSCOPE = BUILD / "poolscope"
JAVA_HOME = (BUILD / "jdk/21/home").read_text().strip()


class Finished(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    output: str


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command, keep_output=True):
    """A child of Python would count Python's memory as its own, so time(1) starts the command."""
    start, cpu = time.perf_counter(), cpu_of_children()
    process = subprocess.run(["time", "-f", "%M", "-o", "peak-kib", *map(str, command)], text=True,
                             stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL, check=True)
    return Finished(time.perf_counter() - start, cpu_of_children() - cpu,
                    1024 * int(Path("peak-kib").read_text()), process.stdout)


def rate(*command):
    """Runs a throughput benchmark, whose last word is its result."""
    return float(run(*command).output.split()[-1])


def jdk_rate(shape, workers):
    return rate(f"{JAVA_HOME}/bin/java", "-Xmx1g", PEERS / "Throughput.java", shape, workers)


def saved(text, name="bench.pool"):
    Path(name).write_text(text)
    return name


def figure(value):
    return f"{float(f'{value:.2g}' if value < 10 else f'{value:.3g}'):,g}"


def duration(seconds):
    return f"{figure(seconds * 1e3)} ms" if seconds < 1 else f"{figure(seconds)} s"


def millions(count):
    return f"{figure(count / 1e6)} M/s"


def megabytes(count):
    return f"{figure(count / 1e6)} MB"


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def print_head(*titles):
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|")


def chosen(parts):
    """Yields the parts that the command line names, or all, inside a home with no settings."""
    by_name = {part.__name__: part for part in parts}
    if not set(sys.argv[1:]) <= set(by_name):
        sys.exit(f"ROWS may name: {' '.join(by_name)}")
    with tempfile.TemporaryDirectory() as home:
        os.chdir(home)
        os.environ.update(HOME=home, XDG_CONFIG_HOME=home, XDG_STATE_HOME=home,
                          TERM="xterm-256color", LC_ALL="C.UTF-8")
        yield from (by_name[name] for name in sys.argv[1:] or by_name)
