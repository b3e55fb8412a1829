"""Decision trees: choosing splits, growing, pruning and printing."""
