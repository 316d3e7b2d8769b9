"""Whatever holds cases, as a stream of batches. `opening.py` tells what kind it is."""
