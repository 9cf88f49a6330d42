"""DynamoDB through PynamoDB: the items, their keys and their conditions. docs/storage.md lists the access patterns."""
