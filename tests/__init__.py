"""The checks that cross crates or targets. Run each as a module from the top of the checkout, as `./dev test` does."""
