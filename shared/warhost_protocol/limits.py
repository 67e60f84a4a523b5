"""The system's limits, which thousands of sockets meet at either end."""

from contextlib import suppress

ENOUGH_FILES = 32_768


def allow_many_sockets() -> None:
    """Raise the limit on open files, which is often 1,024, as far as we may."""
    with suppress(ImportError, OSError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = ENOUGH_FILES if hard == resource.RLIM_INFINITY else min(hard, ENOUGH_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
