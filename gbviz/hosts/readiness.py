"""What a process does once, before it serves anyone."""

import gc

from threadpoolctl import threadpool_limits

from gbviz.models.warm_up import compile_kernels


def get_ready() -> None:
    compile_kernels()
    threadpool_limits(1)  # the cores belong to the visitors, not to one visitor's linear algebra
    gc.collect()
    gc.freeze()  # the libraries' objects stay for good: spare the collector from walking them
    gc.set_threshold(20_000)  # a board makes thousands of objects, and few cycles
