"""Long runs that keep their work on disk: checkpoints and sweeps."""
