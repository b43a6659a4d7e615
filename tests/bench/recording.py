"""What `poolscope java` costs a program, beside the same program unrecorded."""
import json
import os
import statistics

from harness import BUILD, JAVA_HOME, POOLSCOPE, chosen, duration, figure, print_head, print_row, run

PROGRAM = ["-cp", BUILD / "jdk/21/programs", "Steady"]


def in_turns(rounds, *arguments):
    """The plain runs and the recorded ones, which alternate so that both meet the same machine."""
    return zip(*((run(f"{JAVA_HOME}/bin/java", *PROGRAM, *arguments),
                  run(POOLSCOPE, "java", "--json", "--summary", *PROGRAM, *arguments))
                 for _ in range(rounds)))


def rate(finished):
    text = json.loads(finished.output)["output"] if finished.output[0] == "{" else finished.output
    return int(text.split()[-1])


def speed(title, nanos, tasks):
    plain, recorded = in_turns(3, nanos, tasks)
    rates = [max(map(rate, runs)) for runs in (plain, recorded)]
    cpu = [min(one.cpu_seconds for one in runs) / tasks * 1e6 for runs in (plain, recorded)]
    print_row(f"{title}, a second", *(f"{one:,}" for one in rates), f"{rates[1] / rates[0]:.0%}")
    print_row("processor time for each", *(f"{figure(one)} µs" for one in cpu), f"+{figure(cpu[1] - cpu[0])} µs")


def busy():
    speed("Tasks of 100 µs", 100_000, 40_000)


def empty():
    speed("Empty tasks", 0, 2_000_000)


def start():
    plain, recorded = in_turns(21, 0, 1)
    for title, field in ("Starting and ending", "seconds"), ("processor time", "cpu_seconds"):
        times = [statistics.median(getattr(one, field) for one in runs) for runs in (plain, recorded)]
        print_row(title, *map(duration, times), f"{(times[1] - times[0]) * 1e3:+.0f} ms")


os.environ["JAVA_HOME"] = JAVA_HOME
print_head("", "Unrecorded", "Recorded", "Difference")
for part in chosen([busy, empty, start]):
    part()
