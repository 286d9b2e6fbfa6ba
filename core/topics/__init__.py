"""One folder a topic. docs/architecture.md lists the files of a folder."""
