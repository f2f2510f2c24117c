"""The command line: parse arguments, call one function, show progress and errors."""
