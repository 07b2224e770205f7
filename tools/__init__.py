"""Scripts that `./dev` runs."""
