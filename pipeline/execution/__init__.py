"""Where and when shards are made: Dask, the lease and resuming."""
