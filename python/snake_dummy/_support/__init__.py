"""What any program needs: messages, saving, interrupts, workers and progress."""
