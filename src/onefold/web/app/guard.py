"""Who may use the app: whoever has its token, on this machine, and never through another site's page."""

import re
import secrets
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, for the sake of SSH tunnels. Another name that leads here is DNS rebinding.
LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost)(?::\d+)?")
MAX_BODY_BYTES = 1_000_000
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Under `no-referrer`, a browser would send forms with a null Origin.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        # Cookies ignore ports, so two servers need two names.
        self._app, self._token, self._cookie = app, token, f"onefold_{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await (self._instead(Request(scope)) or self._app)(scope, receive, send_with_headers)

    def _instead(self, request: Request) -> Response | None:
        """The response for a request that does not reach the app."""
        headers, is_reading = request.headers, request.method in ("GET", "HEAD")
        if not LOOPBACK.fullmatch(host := headers.get("host", "")):
            return PlainTextResponse("onefold answers only as 127.0.0.1 or localhost.", 421)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("onefold takes no requests from the pages of other sites.", 403)
        if is_reading and self._is_token(request.query_params.get("token")):
            return self._welcome(request)
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        if not (scheme.lower() == "bearer" and self._is_token(bearer)):
            if not self._is_token(request.cookies.get(self._cookie)):
                cure = "Open the address that `onefold serve` printed, or send `Authorization: Bearer TOKEN`."
                return PlainTextResponse(f"This needs the token. {cure}", 401, {"WWW-Authenticate": "Bearer"})
            if not is_reading and "origin" not in headers:
                return PlainTextResponse("A request that relies on the cookie must name its Origin.", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("Send a Content-Length.", 411)
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return PlainTextResponse(f"A request may have {MAX_BODY_BYTES:,} bytes at most.", 413)
        if b"%00" in request.scope["query_string"]:
            return PlainTextResponse("No id or value holds a null character.", 400)
        return None

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), self._token.encode())

    def _welcome(self, request: Request) -> Response:
        """Trades the token for a cookie, so that it leaves the address bar."""
        query = urlencode([item for item in request.query_params.multi_items() if item[0] != "token"])
        path = "/" + request.scope["path"].lstrip("/\\")
        response = RedirectResponse(f"{path}?{query}" if query else path, 303)
        response.set_cookie(self._cookie, self._token, httponly=True, samesite="strict")
        return response
