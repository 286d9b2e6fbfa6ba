"""Mathematics that topics share, and the tools for large arrays."""
