"""What is made of the batches: `Results`, and the other things that a caller gets."""
