"""Caps that end a process which takes far more than it should. They guard; they do not measure."""

import resource
import sys

MEMORY, SECONDS = 2**30, 120


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    if sys.platform == "linux":  # macOS does not enforce it
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
