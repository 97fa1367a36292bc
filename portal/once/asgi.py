import asyncio
from typing import Any


class FinishEveryPost:
    """Keeps a browser's going away from Django, which would drop the answer but not the act.

    A second tap makes a browser abandon its first request, whose answer the second one needs.
    """

    def __init__(self, application: Any) -> None:
        self._application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        has_body = False

        async def receive_only_the_body() -> Any:
            nonlocal has_body
            if has_body:
                await asyncio.Future()
            message = await receive()
            has_body = not message.get("more_body")
            return message

        is_post = scope["method"] == "POST"
        await self._application(scope, receive_only_the_body if is_post else receive, send)
