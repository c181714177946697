"""Each figure beside its baseline, in one run: `make bench`. docs/performance.md explains them."""
