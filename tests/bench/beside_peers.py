"""make bench: measures each target beside its peer, and prints the table of docs/performance.md."""
import json
import math
import re
import sys
from statistics import median, quantiles

from harness import (BUILD, PEERS, POOLSCOPE, chosen, duration, figure, jdk_rate, megabytes,
                     millions, print_head, print_row, rate, run, saved)
from terminal import COLUMNS, DOWN, END, LEFT, RIGHT, ROWS, UP, Program, click, first_frame, key_latencies

ROUNDS, STARTS, PRESSES, WATCHED_SECONDS = 3, 11, 100, 10
KEY_ROUNDS = 7  # one process differs from the next by more than the programs do
missed = []


def report(work, ours, peer, ratio, target, holds):
    print_row(work, ours, peer, ratio, target if holds else f"{target}: **missed**")
    if not holds:
        missed.append(work)


def versus(work, show, ours, peers, target, more_is_better=False):
    """Reports how many times better we do than the best of the peers."""
    ratio = ours / max(peers.values()) if more_is_better else min(peers.values()) / ours
    report(work, show(ours), ", ".join(f"{name} {show(value)}" for name, value in peers.items()),
           f"{figure(ratio)}×", f"{target}×", ratio >= target)


def under(work, show, ours, limit):
    report(work, show(ours), "", "", f"under {show(limit)}", ours < limit)


def in_turns(rounds, *measures):
    """Returns each measure's median. They take turns, so that a busy moment slows them all."""
    return [median(values) for values in zip(*([each() for each in measures] for _ in range(rounds)))]


def percent(share):
    return f"{figure(share * 100)}%"


def throughput():
    for workers in 2, 8:
        ours, jdk, glib = in_turns(ROUNDS, lambda: rate(BUILD / "bench", "throughput", workers),
                                   lambda: jdk_rate("throughput", workers),
                                   lambda: rate(BUILD / "peers/throughput_glib", workers))
        versus(f"A million empty tasks, {workers} workers", millions, ours,
               {"JDK 21": jdk, "GThreadPool": glib}, 2, more_is_better=True)


def queues():
    for shape, queue in ("array", "an array queue of 1,024"), ("sync", "a synchronous queue"):
        ours, jdk = in_turns(ROUNDS, lambda: rate(BUILD / "bench", shape, 2), lambda: jdk_rate(shape, 2))
        versus(f"The same with 2 workers and {queue}", millions, ours, {"JDK 21": jdk}, 2, more_is_better=True)


def simulate():
    seconds, ours, simpy = 3333, [], []
    file = saved(f"pool core=16 queue=array(100)\nload rate=300/s for {seconds}s: sleep exp(50ms)\n")
    for seed in range(1, ROUNDS + 1):
        finished = run(POOLSCOPE, "run", file, "--json", "--summary", "--seed", seed)
        metrics = json.loads(finished.output)["metrics"]
        peer = json.loads(run(sys.executable, PEERS / "queue_simpy.py", seed, seconds).output)
        assert math.isclose(metrics["wait_ms"]["mean"], peer["mean_wait_ms"], rel_tol=0.25)
        ours.append(metrics["offered"] / finished.seconds)
        simpy.append(peer["offered"] / peer["seconds"])
    versus("Simulating a million tasks of M/M/16/116", millions, median(ours),
           {"SimPy": median(simpy)}, 35, more_is_better=True)


def explore():
    callers = "".join(f"thread {name}\n  execute\nend\n" for name in "abc")
    file = saved(f"pool core=1 max=2 queue=array(1)\n{callers}shutdown\n")
    run("spin", "-DCORE=1", "-DMAX=2", "-DCAP=1", "-DSUBMITTERS=3", "-a",
        saved((PEERS / "executor.pml").read_text(), "executor.pml"))
    run("cc", "-O2", "-w", "-DSAFETY", "-DMEMLIM=3000", "-o", "pan", "pan.c")
    ours, spin = [], []
    for _ in range(ROUNDS):
        ours.append(run(POOLSCOPE, "explore", file, "--json", "--allow", "jdk-rollback-race"))
        spin.append(run("./pan", "-n", "-w24"))
        assert json.loads(ours[-1].output)["verdict"] == "safe"
        assert "errors: 0" in spin[-1].output and "not completed" not in spin[-1].output
    versus("Searching three callers and a shutdown", duration, median(r.seconds for r in ours),
           {"SPIN": median(r.seconds for r in spin)}, 15)
    versus("Its memory", megabytes, ours[0].peak_bytes, {"SPIN": spin[0].peak_bytes}, 12)


def start():
    home, lesson, btop, htop = in_turns(
        STARTS, lambda: first_frame(POOLSCOPE), lambda: first_frame(POOLSCOPE, "lesson", "3"),
        lambda: first_frame("btop"), lambda: first_frame("htop"))
    for screen, ours in ("the home screen", home), ("a lesson", lesson):
        versus(f"First frame of {screen}", duration, ours, {"btop": btop, "htop": htop}, 2)


def median_latency(keys, *command, opening=None):
    with Program(*command) as program:
        program.watch(1)
        if opening:
            program.settle(opening)
        return median(key_latencies(program, keys, PRESSES))


def keys():
    there_and_back = [RIGHT] * 50 + [LEFT] * 50
    home, step, htop, btop = in_turns(
        KEY_ROUNDS, lambda: median_latency([DOWN, UP], POOLSCOPE, opening="\t"),
        lambda: median_latency(there_and_back, POOLSCOPE, "play", "basics"),
        lambda: median_latency([DOWN, UP], "htop"),
        lambda: median_latency(["\x1b[B", "\x1b[A"], "btop"))
    for what, ours in ("in the list of lessons", home), ("stepping a pool", step):
        versus(f"Key to repaint, {what}", duration, ours, {"htop": htop, "btop": btop}, 1)

    with Program(POOLSCOPE, "play", "crowd", "--mouse") as program:
        program.watch(1)
        program.settle(END)
        program.settle(click(COLUMNS * 2 // 3, ROWS - 2))  # back to where all workers are busy
        assert int(re.search(r"step ([\d,]+)", program.rows()[0])[1].replace(",", "")) > 1e6
        latencies = key_latencies(program, there_and_back, ROUNDS * PRESSES)
    under("Its p99, with 200 workers and a million steps", duration,
          quantiles(latencies, n=100)[-1], 0.016)


def branch():
    with Program(POOLSCOPE, "play", saved("pool fixed(200)\nburst 600000 x sleep exp(1s)\n"), "--mouse") as program:
        program.watch(1)
        program.settle(END)
        times = []
        for percent_of_run in 97, 90, 83:  # a branch drops what came after it
            program.settle(click(COLUMNS * percent_of_run // 100, ROWS - 2))
            times.append(program.press("e"))
            program.settle(END)
    under("Branching near the end of 600,000 tasks, the slowest of 3", duration, max(times), 0.05)


def cost_after(keys, *command):
    with Program(*command) as program:
        program.watch(1)
        for key in keys:
            program.press(key)
        program.watch(1)
        return program.cost(WATCHED_SECONDS)


def idle():
    paused, _ = cost_after([RIGHT], POOLSCOPE, "play", "basics")
    report("Processor, paused", percent(paused), f"htop {percent(cost_after([], 'htop')[0])}", "",
           "0%", paused == 0)
    for example in "basics", "crowd", "lab-steady":
        cpu, sent = cost_after(" ", POOLSCOPE, "play", example)
        assert sent > 0
        under(f"Processor, playing `{example}`", percent, cpu, 0.05)
        under("Its output", lambda count: f"{figure(count / 1e3)} KB/s", sent, 20e3)


print_head("Work", "poolscope", "Peers", "Ahead by", "Target")
for rows in chosen([throughput, queues, simulate, explore, start, keys, branch, idle]):
    rows()
sys.exit(bool(missed))
