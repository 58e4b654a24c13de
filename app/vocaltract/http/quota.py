"""The cores, memory and files that this process may use: in a container, fewer than the machine's."""

import math
import os
import sys
from contextlib import suppress
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")
# Of cgroup v2, then v1. The CPU's files give a quota and a period.
_CPU_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])
_MEMORY_FILES = (["memory.max"], ["memory/memory.limit_in_bytes"])
_MOST_FILES = 10_240


def usable_cores(cgroup: Path = _CGROUP) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quota = _numbers(cgroup, _CPU_FILES)
    return min(cores, math.ceil(quota[0] / quota[1])) if quota else cores


def usable_memory(cgroup: Path = _CGROUP) -> int:
    """In bytes."""
    fitted = (
        sys.maxsize if sys.platform == "win32" else os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    )
    return min([fitted, *_numbers(cgroup, _MEMORY_FILES)])


def usable_files() -> int:
    """After raising the soft limit, which a shell on macOS sets as low as 256."""
    if sys.platform == "win32":
        return _MOST_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return wanted


def _numbers(cgroup: Path, versions: tuple[list[str], ...]) -> list[int]:
    """None where there is no limit, which is written "max" or "-1"."""
    for names in versions:
        with suppress(OSError):
            words = " ".join((cgroup / name).read_text() for name in names).split()
            if words[0].isdigit():
                return list(map(int, words))
    return []
