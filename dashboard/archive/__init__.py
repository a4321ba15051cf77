"""A whole campaign as one file, and back. docs/formats.md describes the file."""
