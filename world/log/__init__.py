"""The run file: its events, its one writer, its readers and the verdict on it."""
