"""One request as a handler sees it: who is calling, from where, and what goes back besides the body."""

from chalice.app import Request

from chalicelib.accounts.tokens import Caller
from chalicelib.play.errors import RefusalError, UnauthenticatedError
from chalicelib.wiring import Services

# The longest that browsers allow. Each visit renews it.
COOKIE_SECONDS = 400 * 24 * 60 * 60


class ForeignOriginError(RefusalError):
    pass


class Call:
    def __init__(self, request: Request, services: Services) -> None:
        self.request = request
        self.services = services
        self.house = services.house
        self.headers: dict[str, str | list[str]] = {}

    def caller(self) -> Caller | None:
        """A bad bearer token is an error. A bad cookie is only an absence, since a browser cannot drop it."""
        authorization = self.request.headers.get("authorization")
        if authorization is not None:
            scheme, _, token = authorization.strip().partition(" ")
            caller = self.services.tokens.open(token.strip()) if scheme.lower() == "bearer" else None
            if caller is None:
                raise UnauthenticatedError("The token is not valid here. Send `Authorization: Bearer <token>`.")
            return caller
        caller = self.browser()
        if caller is not None and self.request.method != "GET":
            self.refuse_foreign()
        return caller

    def browser(self) -> Caller | None:
        """Whoever the cookie names."""
        return self.services.tokens.open(self.cookie())

    def is_foreign(self) -> bool:
        """Whether another site's page sent this. Programs send neither header, and are not foreign."""
        headers = self.request.headers
        if (site := headers.get("sec-fetch-site")) is not None:
            return site not in ("same-origin", "none")
        origin = headers.get("origin")
        return (
            origin is not None
            and origin != self.services.site_url
            and origin.partition("://")[2] != headers.get("host")
        )

    def refuse_foreign(self) -> None:
        if self.is_foreign():
            raise ForeignOriginError("The cookie works only from this site. From elsewhere, send a bearer token.")

    def cookie(self, suffix: str = "") -> str:
        # By hand, because http.cookies drops every cookie that follows one it dislikes.
        wanted = self.services.cookie_name + suffix
        pairs = (pair.partition("=") for pair in self.request.headers.get("cookie", "").split(";"))
        return next((value.strip() for name, _, value in pairs if name.strip() == wanted), "")

    def set_cookie(self, value: str, seconds: int, suffix: str = "") -> None:
        # Lax, not Strict: the way back from Discord must carry it.
        name = self.services.cookie_name + suffix
        secure = "; Secure" if name.startswith("__Host-") else ""
        cookie = f"{name}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}"
        self.headers["Set-Cookie"] = [*self.headers.get("Set-Cookie", []), cookie]

    def remember(self, caller: Caller) -> None:
        self.set_cookie(self.services.tokens.close(caller), COOKIE_SECONDS)
