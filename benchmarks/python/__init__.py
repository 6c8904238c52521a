"""The benchmarks that need no server and no browser."""
