"""One way from any source to results: `sources` give batches, `play` plays them, and `results`
gathers them."""
