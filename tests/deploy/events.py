"""The events that AWS sends to Lambda, whole, and not as Chalice's local server abridges them."""

import uuid
from urllib.parse import parse_qs

SCHEDULED = {
    "version": "0",
    "id": "89d1a02d-5ec7-412e-82f5-13505f849b41",
    "detail-type": "Scheduled Event",
    "source": "aws.events",
    "account": "123456789012",
    "time": "2027-01-04T09:00:00Z",
    "region": "us-east-1",
    "resources": ["arn:aws:events:us-east-1:123456789012:rule/deathroll-dev-sweep-event"],
    "detail": {},
}


def proxy_event(resources, method, target, headers, body=None):
    """API Gateway's event for `target`, a path below the stage. `resources` are the API's path patterns."""
    path, _, query = target.partition("?")
    resource, parameters = _match(resources, path)
    values = parse_qs(query, keep_blank_values=True)
    headers = {"Host": "a1b2c3d4e5.execute-api.us-east-1.amazonaws.com", "X-Forwarded-Proto": "https", **headers}
    return {
        "resource": resource,
        "path": path,
        "httpMethod": method,
        "headers": headers,
        "multiValueHeaders": {name: [value] for name, value in headers.items()},
        "queryStringParameters": {name: given[-1] for name, given in values.items()} or None,
        "multiValueQueryStringParameters": values or None,
        "pathParameters": parameters or None,
        "stageVariables": None,
        "requestContext": {
            "resourcePath": resource,
            "httpMethod": method,
            "path": f"/api{path}",
            "stage": "api",
            "requestId": str(uuid.uuid4()),
            "accountId": "123456789012",
            "apiId": "a1b2c3d4e5",
            "protocol": "HTTP/1.1",
            "domainName": headers["Host"],
            "identity": {"sourceIp": "192.0.2.1", "userAgent": None},
        },
        "body": body or None,
        "isBase64Encoded": False,
    }


def _match(resources, path):
    for resource in sorted(resources, key=lambda pattern: pattern.count("{")):
        if resource.count("/") == path.count("/"):
            pairs = list(zip(resource.split("/"), path.split("/"), strict=True))
            if all(wanted == given or wanted.startswith("{") for wanted, given in pairs):
                return resource, {wanted[1:-1]: given for wanted, given in pairs if wanted.startswith("{")}
    raise LookupError(path)
