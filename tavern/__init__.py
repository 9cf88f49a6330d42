"""The `deathroll` command: everything that runs on your machine and never in Lambda."""
