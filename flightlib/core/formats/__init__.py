"""Reading and writing files. docs/files.md describes each format."""
