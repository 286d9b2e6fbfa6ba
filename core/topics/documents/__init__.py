"""Topic models: latent semantic analysis, and a grid of topics."""
