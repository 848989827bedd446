"""Benchmarks and their workloads. Run each as a module from the top of the checkout, as `./dev bench` does."""
