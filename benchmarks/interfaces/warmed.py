"""What each timed command is forked from: a process that has its imports done and its kernels."""

import gc
import os
import pkgutil
from importlib import import_module

import warhost.lab
from warhost.core.compiling import prepare_kernels

os.environ["LOKY_MAX_CPU_COUNT"] = "1"  # so that all of a command's work is in its own process
for module in pkgutil.walk_packages(warhost.lab.__path__, "warhost.lab."):
    import_module(module.name)
prepare_kernels()
gc.freeze()
