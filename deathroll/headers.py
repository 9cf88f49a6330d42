"""The headers that the site is served with, by the local server and by CloudFront alike."""

from pathlib import PurePath

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: https://cdn.discordapp.com; "
    "connect-src 'self'; manifest-src 'self'; font-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)

SECURITY_HEADERS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    # Not no-referrer, under which browsers may send `Origin: null` to the site itself.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

# Spelled out because `mimetypes` asks the machine, and some machines call JavaScript text/plain.
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".ico": "image/x-icon",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wav": "audio/wav",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


def security_headers(socket_origin: str) -> dict[str, str]:
    """For a page that opens sockets at `socket_origin`. Older Safari does not count those as 'self'."""
    if "[" in socket_origin:  # A policy cannot name an IPv6 address.
        return SECURITY_HEADERS
    policy = CONTENT_SECURITY_POLICY.replace("connect-src 'self'", f"connect-src 'self' {socket_origin}")
    return SECURITY_HEADERS | {"Content-Security-Policy": policy}


def content_type(file: PurePath) -> str:
    return _CONTENT_TYPES.get(file.suffix.lower(), "application/octet-stream")
