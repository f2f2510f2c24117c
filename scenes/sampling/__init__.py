"""The steps by which the sampler fills a room."""
