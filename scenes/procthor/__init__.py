"""Read and write houses in ProcTHOR's JSON."""
