"""Benchmarks and fault runs. They report figures; pytest does not collect them."""
