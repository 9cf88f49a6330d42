"""Uploads the page's files to the site's bucket. Old versions stay, for the pages that are still open."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from deathroll.deploy.stage import Stage, if_there
from deathroll.headers import security_headers
from deathroll.page_files import FOREVER, File


def content_security_policy(socket_url: str) -> str:
    """What CloudFront should send: the local server's, and the host of the sockets."""
    return security_headers(f"wss://{urlsplit(socket_url).netloc}")["Content-Security-Policy"]


def upload(stage: Stage, bucket: str, files: list[File]) -> None:
    """The pages go last, so that none ever names a file that is not there yet."""
    client = stage.client("s3")
    listings = client.get_paginator("list_objects_v2").paginate(Bucket=bucket)
    there = {entry["Key"] for listing in listings for entry in listing.get("Contents", [])}

    def put(file: File) -> None:
        client.put_object(
            Bucket=bucket, Key=file.key, Body=file.body, ContentType=file.content_type, CacheControl=file.cache_control
        )

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(put, [file for file in files if file.cache_control == FOREVER and file.key not in there]))
        list(pool.map(put, [file for file in files if file.cache_control != FOREVER]))
    for dropped in {key for key in there if "/" not in key} - {file.key for file in files}:
        client.delete_object(Bucket=bucket, Key=dropped)


def empty(stage: Stage, bucket: str) -> None:
    """CloudFormation deletes only an empty bucket."""
    client = stage.client("s3")
    while (page := if_there(client.list_objects_v2, Bucket=bucket)) and "Contents" in page:
        keys = [{"Key": entry["Key"]} for entry in page["Contents"]]
        if client.delete_objects(Bucket=bucket, Delete={"Objects": keys}).get("Errors"):
            client.delete_object(Bucket=bucket, **keys[0])  # Raises what the batch only listed.
