"""Everything that runs in Lambda, apart from the wiring in app.py."""
