"""A dataset's files: schemas, shards, manifest, card, viewer and upload."""
