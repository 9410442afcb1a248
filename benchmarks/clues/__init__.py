"""Measuring the clue writer and the bank. Each module but `common` is a command."""
