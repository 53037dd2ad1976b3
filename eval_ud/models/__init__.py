"""What regenerates text: the built-in model and the backends for language models."""
