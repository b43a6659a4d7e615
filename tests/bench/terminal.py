"""Drives a full-screen program on a 120×36 pseudo-terminal, and times what it sends (Linux only).

A repaint is a burst of output that ends in a short silence, and it is timed to its last byte.
Screens are decoded only after the clock has stopped.
"""
import fcntl
import os
import select
import signal
import struct
import termios
import time
from pathlib import Path

import pyte

COLUMNS, ROWS = 120, 36
QUIET = 0.005  # shorter than the gap between two frames of an animation
UP, DOWN, RIGHT, LEFT, END = ("\x1bO" + letter for letter in "ABCDF")
ENTER, ESCAPE, CTRL_S = "\r", "\x1b", "\x13"


def click(x, y):
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


class Program:
    def __init__(self, *command):
        self.name = " ".join(map(str, command))
        self.output = bytearray()
        self.fd, self.other_end = os.openpty()
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        streams = [(os.POSIX_SPAWN_OPEN, fd, os.ttyname(self.other_end), os.O_RDWR, 0)
                   for fd in range(3)]
        self.started = time.perf_counter()
        self.pid = os.posix_spawnp(command[0], command, os.environ, file_actions=streams, setsid=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        os.close(self.fd)
        os.close(self.other_end)

    def repaint(self, patience, quiet=QUIET):
        """Reads a burst, and returns the time of its last byte: None if none comes in time."""
        last = None
        while select.select([self.fd], [], [], quiet if last else patience)[0]:
            self.output += os.read(self.fd, 1 << 16)
            last = time.perf_counter()
        return last

    def watch(self, seconds, quiet=QUIET):
        """Returns the end of each burst, as a time and as a length of output."""
        bursts, end = [], time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            if last := self.repaint(left, quiet):
                bursts.append((last, len(self.output)))
        return bursts

    def press(self, keys, quiet=QUIET):
        """Returns the seconds until the screen has been repainted."""
        self.repaint(0)
        start = time.perf_counter()
        os.write(self.fd, keys.encode())
        last = self.repaint(patience=20, quiet=quiet)
        if not last:
            raise SystemExit(f"{self.name}: no repaint after {keys!r}\n" + "\n".join(self.rows()))
        return last - start

    def settle(self, keys):
        """Returns the seconds until the screen stands still."""
        return self.press(keys, quiet=0.7)

    def rows(self, length=None):
        screen = pyte.Screen(COLUMNS, ROWS)
        pyte.ByteStream(screen).feed(bytes(self.output[:length]))
        return screen.display

    def cost(self, seconds):
        """Returns the share of a processor that all its threads use, and its bytes a second."""
        cpu_clock = ~self.pid << 3 | 2  # as clock_getcpuclockid(3) gives
        start, cpu, sent = time.perf_counter(), time.clock_gettime(cpu_clock), len(self.output)
        self.watch(seconds)
        took = time.perf_counter() - start
        return (time.clock_gettime(cpu_clock) - cpu) / took, (len(self.output) - sent) / took

    def peak_bytes(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return 1024 * int(status.partition("VmHWM:")[2].split()[0])


def first_frame(*command, patience=0.5):
    """Returns the seconds from starting a program until half of the rows hold text."""
    with Program(*command) as program:
        for last, length in program.watch(patience, quiet=3 * QUIET):  # btop draws outlines first
            if sum(bool(row.strip()) for row in program.rows(length)) >= ROWS / 2:
                return last - program.started
    raise SystemExit(f"{program.name}: no full frame within {patience} s")


def key_latencies(program, keys, presses):
    """Returns the seconds that each press took, going round the keys."""
    latencies = []
    for press in range(presses):
        program.watch(0.03 * (press * 0.618 % 1))  # out of step with any polling loop or animation
        latencies.append(program.press(keys[press % len(keys)]))
    return latencies
