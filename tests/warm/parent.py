"""The warm parent. It forks a keeper for each request, which forks the process and waits for it."""

import atexit
import fcntl
import gc
import json
import os
import runpy
import select
import signal
import socket
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from tempfile import TemporaryDirectory

import warhost
from benchmarks.ledger import errand_yard
from tests.warm.popen import LONGEST_REQUEST, MOST_FILES, NUMBER, use_warm_parent
from warhost.content.compiled import load_content
from warhost.core.kernels import ENTRY_POINTS
from warhost_client import crowd


def warm_up():
    gc.disable()
    for package in (warhost, crowd):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            if module.name != "warhost.__main__":
                import_module(module.name)
    for kernel in ENTRY_POINTS:
        kernel.prepare()
    with TemporaryDirectory() as folder:  # their files are then parsed, and their entries checked
        for world in ("greenvale", errand_yard(Path(folder))):
            load_content(world)
    gc.freeze()
    gc.enable()


def reap(*_):
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def next_request(listener):
    """Returns in a keeper, once for each request. The parent ends when its input is closed."""
    signal.signal(signal.SIGCHLD, reap)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        link, _ = listener.accept()
        if not os.fork():
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            listener.close()
            return link
        link.close()
    os._exit(0)


def keep(link, pid):
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError):  # whoever asked may be gone
        link.send(NUMBER.pack(pid))
        link.send(NUMBER.pack(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])))
    os._exit(0)


def move_in(streams, numbers, folder, env, leads_session, leads_group):
    aside = [fcntl.fcntl(it, fcntl.F_DUPFD, max(numbers) + 1) for it in streams]
    for stream in streams:
        os.close(stream)
    for stream, number in zip(aside, numbers, strict=True):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdin = sys.__stdin__ = os.fdopen(0, closefd=False)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", closefd=False)
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", 1, errors="backslashreplace", closefd=False)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    if leads_session:
        os.setsid()
    elif leads_group:
        os.setpgid(0, 0)


def run(words):
    match words:
        case ["-m", module, *arguments]:
            sys.argv, sys.path[0] = [module, *arguments], str(Path.cwd())
            sys.modules.pop(module, None)
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case ["-P", "-c", code]:
            del sys.path[0]
            exec(code, {"__name__": "__main__"})
        case ["-P", script, *arguments]:
            del sys.path[0]
            sys.argv = [script, *arguments]
            runpy.run_path(script, run_name="__main__")


def leave(status):
    """As the interpreter would, short of freeing every object, which takes half a second."""
    threading._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    os._exit(status)


def main():
    warm_up()
    use_warm_parent()
    link = next_request(socket.socket(fileno=int(sys.argv[1])))
    request, streams, _, _ = socket.recv_fds(link, LONGEST_REQUEST, MOST_FILES)
    if pid := os.fork():
        for stream in streams:
            os.close(stream)
        keep(link, pid)
    link.close()
    words, *surroundings = json.loads(request)
    move_in(streams, *surroundings)
    try:
        run(words)
    except SystemExit as ending:
        if not isinstance(ending.code, int | None):
            raise
        leave(ending.code or 0)
    leave(0)


if __name__ == "__main__":
    main()
