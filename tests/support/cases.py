import inspect


def cases_in(module):
    """The module's own public functions by name, so that none can be left off a list."""
    return {
        name: function
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }
