"""Turn settings into shards: planning, Dask, resuming and verifying."""
