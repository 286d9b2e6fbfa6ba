"""The exports that need no picture: results, scripts and the web page around pictures."""
