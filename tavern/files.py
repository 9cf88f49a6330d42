"""Where the project's files are, in a checkout and in an installed wheel alike."""

from pathlib import Path

DEFAULT_DATA = Path("~/.deathroll")


def project_folder() -> Path:
    """The folder with app.py, web/, .chalice/ and requirements.txt.

    A wheel installs chalicelib as a package of its own, so ask `chalicelib.__path__` for that one.
    """
    package = Path(__file__).resolve().parent
    installed = package / "project"
    return installed if installed.is_dir() else package.parent
