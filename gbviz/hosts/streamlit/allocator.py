"""glibc keeps what a thread has freed for that thread, and Streamlit gives each rerun a new one."""

import ctypes
import platform

_M_ARENA_MAX = -8

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Each rerun then finds the memory of the one before, still in the processor's cache."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


def return_free_memory() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
