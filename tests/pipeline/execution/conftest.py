import os

import pytest


@pytest.fixture
def s3_at(monkeypatch):
    """Point the S3 client at a port on loopback, with made-up credentials."""
    from s3fs import S3FileSystem

    def point(port):
        S3FileSystem.clear_instance_cache()
        for name, value in {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "NO_PROXY": "127.0.0.1",
        }.items():
            monkeypatch.setenv(name, value)

    return point
