"""Here, not in conftest.py, so that it also covers scripts that borrow tests.support."""

import os

# Whatever the shell holds, no test can find real AWS credentials or a real Discord application.
for name in [name for name in os.environ if name.startswith(("AWS_", "DISCORD_"))]:
    del os.environ[name]
os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
    AWS_EC2_METADATA_DISABLED="true",
)
