"""One process that stands in for CloudFront, API Gateway, the schedule, DynamoDB and Discord."""
