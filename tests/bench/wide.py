"""make bench-wide: times the commands and screens on inputs of three sizes, and the C interface."""
from statistics import median

from harness import (BUILD, POOLSCOPE, chosen, duration, figure, jdk_rate, megabytes, millions,
                     print_head, print_row, rate, run, saved)
from terminal import COLUMNS, CTRL_S, END, ENTER, ESCAPE, LEFT, ROWS, Program, click

SCALES = 1, 10, 100


def lines(line, count):
    return "".join(line.format(n=n) + "\n" for n in range(1, count + 1))


def burst(count, pool="fixed(8)", body="sleep exp(1s)"):
    return f"pool {pool}\nburst {count} x {body}\n"


def load(count):
    return f"pool core=16 queue=array(100)\nload rate=250/s for {count * 4}ms: sleep exp(50ms)\n"


def queued(count):
    return f"pool fixed(1)\nsubmit {count} x sleep 1s\n"


def lesson(stops):
    return f"# Long\n\n```pool\n{queued(stops)}```\n\n" + lines(
        "## Stop {n}\n\n```stop\nat: task {n} is completed\n```\n\nOne more has ended.\n", stops)


def pools(count):
    return (lines("pool fixed(4) as p{n}", 16) +
            "".join(f"p{n}.burst {count // 30} x p{n + 1}.join(sleep exp(1s))\n" for n in range(1, 16)))


def delayed(count):
    return "pool scheduled(8)\n" + lines("delay exp(1min): sleep 1ms", count)


def periodic(count):
    return ("pool scheduled(8)\nhorizon 60s\n" +
            lines("scheduleAtFixedRate 1s after {n}ms: sleep 0ms", count))


def chained(count):
    return "pool fixed(4)\nasync sleep 1s\n" + lines("thenAsync {n}: sleep 1ms", count)


def fanned_out(count):
    return "pool fixed(4)\nasync sleep 1s\n" + lines("then 1: sleep 1ms", count)


def invoked(count):
    return f"pool fixed(8)\ninvokeAll {count} x sleep exp(1s)\n"


def leaking(count):
    return burst(count, body="read user, store user=ann, sleep exp(1s)")


# The parts of a whole program: what is timed, its usual n, and the input for n.
PROGRAMS = [
    ("n tasks over 16 pools", 600, pools),
    ("n delayed tasks", 100, delayed),
    ("n periodic tasks, for a minute", 100, periodic),
    ("A chain of n stages", 100, chained),
    ("n stages on one source", 100, fanned_out),
    ("`invokeAll` of n", 600, invoked),
    ("n tasks that leak a `ThreadLocal`", 600, leaking),
]

# What is timed, the smallest n, the input for n, and the command line, where FILE is that input.
COMMANDS = [
    ("`run`, n tasks", 10_000, load, "run FILE"),
    ("`run --json`", 10_000, load, "run FILE --json"),
    ("`run --csv`", 10_000, load, "run FILE --csv"),
    ("`run --trace`", 1_000, load, "run FILE --trace"),
    ("`run --schedule random`", 10_000, burst, "run FILE --summary --schedule random"),
    ("`run --live`, n empty tasks", 10_000, lambda n: f"pool fixed(4)\nburst {n} x\n",
     "run FILE --summary --live"),
    ("n workers, 10 tasks each", 90, lambda n: burst(10 * n, f"fixed({n})") + "shutdown\n", "run FILE"),
    ("The same, in random order", 90, lambda n: burst(10 * n, f"fixed({n})") + "shutdown\n",
     "run FILE --schedule random"),
    ("n daemon workers and a hook", 90,
     lambda n: burst(10 * n, f"core={n} daemon=on") + "on-exit\n  shutdown\n  await 1min\nend\n", "run FILE"),
    ("n calling threads", 90, lambda n: "pool cached\n" + lines("thread t{n}\n  wait 1s\n  execute\nend", n),
     "run FILE"),
    ("n lines of `cancel` and `purge`", 100, lambda n: queued(n) + lines("cancel {n}\npurge", n), "run FILE"),
    ("n lines of `remove`, in a queue of 2n", 700,
     lambda n: queued(2 * n) + "".join(f"remove {2 * i}\n" for i in range(1, n + 1)), "run FILE"),
    ("n lines of `stats`, with n/100 workers", 1_700,
     lambda n: burst(n // 100, "cached") + lines("stats", n), "run FILE"),
    ("n lines of `set`, with n/100 workers", 600,
     lambda n: burst(n // 100, "cached", "sleep 1s") + lines("set core=0", n), "run FILE"),
    ("A schedule of n moves on one line", 400,
     lambda n: "pool fixed(1)\nschedule\n" + lines("at {n}s do execute;", n).replace("\n", "") + "\nend\n",
     "run FILE --summary"),
    ("n tasks retried", 1_000, lambda n: burst(n, "core=4 queue=array(4) policy=retry(100ms)"), "run FILE"),
    ("n tasks that join 30 deep", 3,
     lambda n: f"pool cached\nexecute {n} x {'join(' * 30}cpu 0ms{')' * 30}\n", "run FILE --summary"),
    ("Fork/join, n leaves", 10_000,
     lambda n: burst(1, "forkjoin parallelism=8", f"fork(100 x fork({n // 100} x cpu exp(1ms)))"),
     "run FILE --summary"),
    ("Fork/join, n workers", 40, lambda n: burst(1, f"forkjoin parallelism={n}", "split(14, cpu exp(1s))"),
     "run FILE --summary"),
    ("Fork/join, n idle workers and 20n tasks", 90,
     lambda n: burst(n, f"forkjoin parallelism={n}", "sleep 1s") + f"wait 5s\nexecute {20 * n} x\n",
     "run FILE --summary"),
    ("n virtual threads", 10_000, lambda n: burst(n, "virtual"), "run FILE --summary"),
    *((title, usual, make_input, "run FILE") for title, usual, make_input in PROGRAMS),
    ("`sweep`, n sizes", 2, lambda n: load(25_000), "sweep FILE core=1..{n}"),
    ("`compare`, two runs of n tasks", 10_000, load, "compare FILE FILE"),
    ("`explore`, n calls on a pool at work", 10,
     lambda n: "pool fixed(1)\nexecute 3 x\n" + lines("prestart", n) + "shutdown\n", "explore FILE"),
    ("`import`, n lines of Java", 400,
     lambda n: lines("int size{n} = {n};", n) + f"Executors.newFixedThreadPool(size{n});\n", "import FILE"),
    ("`import`, n lines of properties", 200,
     lambda n: lines("app.setting{n}=true", n) + "spring.task.execution.pool.core-size=4\n", "import FILE"),
    ("`export --java`, n statements", 7, lambda n: queued(1) + lines("execute sleep {n}ms", n),
     "export FILE --java"),
    ("`export --cast`, n tasks", 1, burst, "export FILE --cast"),
    ("`template`, n tasks", 1_000, burst, "template FILE"),
    ("`check`, a lesson of n stops", 2, lesson, "check FILE"),
]


def commands():
    print_head("Processor time", "n", *(f"{scale} × n" for scale in SCALES), "Memory")
    for title, smallest, make_input, line in COMMANDS:
        results = []
        for n in (smallest * scale for scale in SCALES):
            file = saved(make_input(n), "bench.md" if make_input is lesson else "bench.pool")
            words = line.format(n=n).replace("FILE", file).split()
            results.append(run(POOLSCOPE, *words, keep_output=False))
        print_row(title, f"{smallest:,}", *(duration(each.cpu_seconds) for each in results),
                  megabytes(results[-1].peak_bytes))


def jump(program, percent):
    return program.press(click(COLUMNS * percent // 100, ROWS - 2))


def last_of(program, *keys):
    """Times the last key, and closes what the keys opened."""
    took = [program.press(key) for key in keys][-1]
    program.press(ESCAPE)
    program.watch(0.2)
    return took


def time_screen(file):
    with Program(POOLSCOPE, "play", file, "--mouse") as program:
        program.watch(0.5)
        return {
            "Run to the end": program.settle(END),
            # In a long run, a notice takes the first third of the bar.
            "Jump anywhere, the slowest of 20": max(jump(program, 40 + n * 37 % 50) for n in range(20)),
            "Step back": (jump(program, 95), median(program.press(LEFT) for _ in range(20)))[1],
            "Why?": last_of(program, "w", ENTER),
            "Search the log": last_of(program, "/", "#"),
            "Branch near the end": program.press("e"),
            "Open the dashboard": program.press("d"),
        }


def screens():
    shapes = {"200 workers": lambda n: burst(n, "fixed(200)"),
              "fork/join": lambda n: burst(n // 100, "forkjoin parallelism=8", "fork(100 x cpu exp(1s))"),
              "virtual threads": lambda n: burst(n, "virtual")}
    sizes = [600 * scale for scale in SCALES]
    print_head("On screen", *(f"{n:,} tasks" for n in sizes))
    for shape, make_input in shapes.items():
        results = [time_screen(saved(make_input(n))) for n in sizes]
        for action in results[0]:
            print_row(f"{action}, {shape}", *(duration(each[action]) for each in results))


def programs():
    print_head("Whole programs on screen", "n", *(f"{scale} × n" for scale in SCALES))
    for title, usual, make_input in PROGRAMS:
        results = [time_screen(saved(make_input(usual * scale))) for scale in SCALES]
        for action in results[0]:
            print_row(f"{title}: {action}", f"{usual:,}", *(duration(each[action]) for each in results))


def hours():
    print_head("Played to the end", "Time", "Memory", "Saving it")
    for length in 0.1, 1:
        with Program(POOLSCOPE, "play", saved(load(int(length * 3600 * 250)))) as program:
            program.watch(0.5)
            program.press(f":stats{ENTER}")
            took = program.settle(END)
            program.press(CTRL_S)
            print_row(f"{length} h at 250 tasks a second", duration(took), megabytes(program.peak_bytes()),
                      duration(program.press(f"{length}{ENTER}")))


def api():
    shapes = {"throughput": "A linked queue", "array": "An array queue of 1,024", "sync": "A synchronous queue",
              "producers": "Four producers", "futures": "Futures, 1,000 at a time"}
    print_head("A million empty tasks, 2 workers", "poolscope", "JDK 21", "Ahead by")
    for shape, title in shapes.items():
        ours, jdk = rate(BUILD / "bench", shape, 2), jdk_rate(shape, 2)
        print_row(title, millions(ours), millions(jdk), f"{figure(ours / jdk)}×")


for table in chosen([commands, screens, programs, hours, api]):
    table()
