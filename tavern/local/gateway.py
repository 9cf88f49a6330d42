"""API Gateway, Lambda and the schedule, as far as app.py can tell."""

import base64
import importlib.util
from datetime import datetime
from types import ModuleType

from chalice.app import Rate, ScheduledEventConfig
from chalice.local import LambdaContext, LambdaEventConverter, LocalChalice, RouteMatcher

from tavern.files import project_folder
from tavern.local.messages import Reply, Request, problem, wrong_method
from tavern.problems import NO_ROUTE

PREFIX = "/api"
_SECONDS = {Rate.MINUTES: 60, Rate.HOURS: 3600, Rate.DAYS: 86400}


def load_app() -> ModuleType:
    """A private instance of app.py, so that taverns in one process share nothing."""
    spec = importlib.util.spec_from_file_location("app", project_folder() / "app.py")
    assert spec is not None
    assert spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    # Lambda gives each request a process. Here they are threads, and each needs its own `current_request`.
    module.app.__class__ = type("ThreadedApp", (LocalChalice, type(module.app)), {})
    return module


class Gateway:
    def __init__(self, module: ModuleType) -> None:
        self._module = module
        self._app = module.app
        self._events = LambdaEventConverter(RouteMatcher(list(self._app.routes)), self._app.api.binary_types)

    def respond(self, request: Request) -> Reply:
        target = request.target.removeprefix(PREFIX)
        if target.startswith("//"):  # Chalice would take what follows for a host name.
            return problem(*NO_ROUTE)
        try:
            event = self._events.create_lambda_event(request.method, target, request.headers, request.body or None)
        except ValueError:
            return problem(*NO_ROUTE)
        methods = self._app.routes[event["requestContext"]["resourcePath"]]
        if request.method not in methods:
            return wrong_method(methods)
        result = self._app(event, _context("api", seconds=29))
        headers = list(result["headers"].items())
        headers += [(name, value) for name, values in result["multiValueHeaders"].items() for value in values]
        body = base64.b64decode(result["body"]) if result.get("isBase64Encoded") else result["body"]
        return Reply(result["statusCode"], headers, body.encode() if isinstance(body, str) else body)

    @property
    def sweep_seconds(self) -> int:
        """How often AWS would run the sweep."""
        (rate,) = (
            source.schedule_expression
            for source in self._app.event_sources
            if isinstance(source, ScheduledEventConfig) and source.name == "sweep"
        )
        assert isinstance(rate, Rate)
        return rate.value * _SECONDS[rate.unit]

    def sweep(self, now: datetime) -> None:
        event = {
            "version": "0",
            "id": "local",
            "detail-type": "Scheduled Event",
            "source": "aws.events",
            "account": "local",
            "time": f"{now:%Y-%m-%dT%H:%M:%SZ}",
            "region": "local",
            "resources": [],
            "detail": {},
        }
        self._module.sweep(event, _context("sweep", seconds=self.sweep_seconds))


def _context(function: str, seconds: int) -> LambdaContext:
    return LambdaContext(function, memory_size=0, max_runtime_ms=seconds * 1000)
