"""A `subprocess.Popen` that has the warm parent run the commands that it can."""

import json
import os
import re
import select
import socket
import struct
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from joblib.externals.loky.backend import fork_exec, popen_loky_posix

ADDRESS = "TESTS_WARM_PARENT"  # the variable that names its socket
ROOT = Path(__file__).parents[2]
PROGRAMS = (
    "-m warhost ",
    f"-m {popen_loky_posix.__name__} ",  # a worker of joblib's
    f"-P {ROOT / 'benchmarks' / 'tampered.py'} ",
    "-P -c from warhost.shard.offshoot ",
)
# A command that changes one of these variables is run cold, since a fork is too late for it.
READ_AT_START = re.compile("PYTHON|NUMBA_(?!NUM_THREADS)|WARHOST_CACHE")
NUMBER = struct.Struct("i")  # the parent answers with two: the process's id, then its status
LONGEST_REQUEST, MOST_FILES = 2**17, 100


def _read_at_start(env):
    return {name: value for name, value in env.items() if READ_AT_START.match(name)}


class Popen(subprocess.Popen):
    _link = None

    def __init__(self, args, *more, **options):
        self._leads = bool(options.get("start_new_session")), options.get("process_group") == 0
        super().__init__(args, *more, **options)

    def _execute_child(self, args, *details):
        _, preexec_fn, _, pass_fds, cwd, env, _, _, shell, *pipes = details[:15]
        env = os.environ if env is None else env
        words = [] if shell or isinstance(args, str | os.PathLike) else list(map(str, args))
        if (
            words[:1] != [sys.executable]
            or not " ".join([*words[1:], ""]).startswith(PROGRAMS)
            or _read_at_start(env) != _read_at_start(os.environ)
            or preexec_fn
        ):
            return super()._execute_child(args, *details)
        folder = Path(cwd or ".").resolve()
        request = words[1:], [0, 1, 2, *pass_fds], folder, dict(env), *self._leads
        streams = [pipes[0], pipes[3], pipes[5]]
        streams = [number if it == -1 else it for number, it in enumerate(streams)] + [*pass_fds]
        self._link = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._link.connect(os.environ[ADDRESS])
        socket.send_fds(self._link, [json.dumps(request, default=str).encode()], streams)
        (self.pid,) = NUMBER.unpack(self._link.recv(NUMBER.size))
        return self._close_pipe_fds(*pipes)

    def _status_within(self, seconds):
        watch = select.poll()
        watch.register(self._link, select.POLLIN)
        if watch.poll(None if seconds is None else max(seconds, 0) * 1000):
            # Left unread, since another thread may be waiting too.
            (self.returncode,) = NUMBER.unpack(self._link.recv(NUMBER.size, socket.MSG_PEEK))
        return self.returncode

    def poll(self):
        return self._status_within(0) if self._link else super().poll()

    def wait(self, timeout=None):
        if not self._link:
            return super().wait(timeout)
        if self._status_within(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def __del__(self):
        if self._link:
            self._link.close()
        super().__del__()


_workers = {}  # by id
_poll_cold_worker = popen_loky_posix.Popen.poll


def _start_worker(command, keep_fds, env=None):
    worker = Popen(command, pass_fds=sorted({*map(int, keep_fds)}), env=os.environ | (env or {}))
    _workers[worker.pid] = worker
    return worker.pid


def _poll_worker(handle, flag=os.WNOHANG):
    if (worker := _workers.get(handle.pid)) is None:  # it compiled kernels, before the parent began
        return _poll_cold_worker(handle, flag)
    handle.returncode = worker.poll() if flag else worker.wait()
    return handle.returncode


def use_warm_parent():
    """From now on in this process, if one has been started."""
    if ADDRESS in os.environ:
        subprocess.Popen = Popen
        fork_exec.fork_exec, popen_loky_posix.Popen.poll = _start_worker, _poll_worker


@contextmanager
def warm_parent():
    """For this process and its children. Requests queue until it is warm."""
    with (
        TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener,
    ):
        listener.bind(address := f"{folder}/socket")
        listener.listen()
        os.environ[ADDRESS] = address
        command = [sys.executable, "-m", "tests.warm.parent", str(listener.fileno())]
        with subprocess.Popen(
            command, cwd=ROOT, stdin=subprocess.PIPE, pass_fds=[listener.fileno()]
        ) as parent:
            listener.close()  # so that if the parent dies, requests fail and do not hang
            try:
                yield
            finally:
                del os.environ[ADDRESS]
                parent.terminate()
