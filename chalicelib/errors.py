"""The ways in which a request is refused. Each message tells a person what to do."""


class RefusalError(Exception):
    """Nothing was changed. `subject` is the game as it stands, already fit for the caller's eyes."""

    def __init__(self, detail: str, subject: object = None) -> None:
        super().__init__(detail)
        self.subject = subject


class BadRequestError(RefusalError):
    pass


class UnauthenticatedError(RefusalError):
    pass


class AccountNeededError(RefusalError):
    """A visitor asked for what only an account may have."""


class ForbiddenError(RefusalError):
    pass


class FullError(RefusalError):
    """A guild has all the members that it may, or a player all the guilds."""


class NotFoundError(RefusalError):
    pass


class DailyPlayedError(RefusalError):
    pass


class RunOpenError(RefusalError):
    """A new run would end one that the player has not agreed to end."""


class NotAllowedError(RefusalError):
    """A well-formed move that the rules do not allow now."""


class StaleVersionError(RefusalError):
    pass


class RunEndedError(RefusalError):
    pass


class OutOfRangeError(RefusalError):
    """A stake that is too small or too big."""


class CatchingUpError(RefusalError):
    """There is more to bring up to date than one request has time for. The sweep goes on with it."""


class SlowDownError(RefusalError):
    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.retry_after = retry_after
