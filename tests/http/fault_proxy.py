"""Proxies on loopback that stand between a client and nginx, and spoil what passes."""

import contextlib
import http.client
import http.server
import select
import socket
import socketserver
import threading
import time
from dataclasses import dataclass
from typing import Any, Callable, Optional


@dataclass
class Exchange:
    """A request, and nginx's reply to it. A fault changes the reply before it is sent."""

    target: str
    asked: dict[str, str]  # Names are in lower case, here and in `headers`.
    time: float
    status: int
    headers: dict[str, str]
    body: bytes
    cut_at: Optional[int] = None  # The connection closes after this many bytes of the body,
    stall: bool = False  # or goes silent. At -1, not even the headers are sent.
    framing: str = "length"  # Or "chunked", or "close".

    def replace(self, status: int, body: bytes = b"", **headers: str) -> None:
        self.status, self.body = status, body
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}

    def range(self) -> tuple[int, int]:
        first, last = self.asked["range"].removeprefix("bytes=").split("-")
        return int(first), int(last) + 1 - int(first)


Fault = Callable[[Exchange], Any]
Address = tuple[str, int]
ANY_PORT = ("127.0.0.1", 0)


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 256

    def __init__(self, handler: Any, upstream_port: int, scheme: str, address: Address) -> None:
        super().__init__(address, handler)
        self.upstream_port = upstream_port
        self.url = f"{scheme}://{address[0]}:{self.server_address[1]}"
        self.clients: list[socket.socket] = []
        self.stopping = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def verify_request(self, request: Any, client_address: Any) -> bool:
        request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.clients.append(request)
        return True

    def unplug(self) -> None:
        """Connections are refused from now on. The port stays ours, so nobody else gets them."""
        if not self.stopping.is_set():
            self.stopping.set()
            self.shutdown()
            self.socket.shutdown(socket.SHUT_RDWR)
            self.holder = socket.socket()
            with contextlib.suppress(OSError):
                self.holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                self.holder.bind(self.server_address)
        for client in self.clients:
            with contextlib.suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def stop(self) -> None:
        self.unplug()
        self.holder.close()
        self.server_close()


class Spoiler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: "FaultProxy"

    def log_message(self, *_: Any) -> None:
        pass

    def handle(self) -> None:
        self.upstream = http.client.HTTPConnection("127.0.0.1", self.server.upstream_port)
        with contextlib.closing(self.upstream), contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        arrived = time.monotonic()
        asked = {name.lower(): value for name, value in self.headers.items()}
        self.upstream.request("GET", self.path, headers=asked)
        reply = self.upstream.getresponse()
        headers = {name.lower(): value for name, value in reply.getheaders()}
        for name in ("content-length", "transfer-encoding", "connection"):
            headers.pop(name, None)
        exchange = Exchange(self.path, asked, arrived, reply.status, headers, reply.read())
        with self.server.lock:
            self.server.seen.append(exchange)
            fault = self.server.next.pop(0) if self.server.next else self.server.always
        if fault:
            fault(exchange)
        self.send(exchange)

    def send(self, exchange: Exchange) -> None:
        body = exchange.body
        lines = [f"HTTP/1.1 {exchange.status} Reason"]
        lines += [f"{name}: {value}" for name, value in exchange.headers.items()]
        if exchange.framing == "length":
            lines.append(f"Content-Length: {len(body)}")
        elif exchange.framing == "chunked":
            lines.append("Transfer-Encoding: chunked")
            body = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
        if exchange.cut_at != -1:
            self.wfile.write("\r\n".join([*lines, "", ""]).encode() + body[: exchange.cut_at])
        if exchange.stall:
            self.server.stopping.wait()
        self.close_connection = exchange.cut_at is not None or exchange.framing == "close"


class FaultProxy(Server):
    """Applies each fault of `next` to one request, and after those `always` to every one."""

    def __init__(self, upstream_port: int, address: Address = ANY_PORT) -> None:
        self.lock = threading.Lock()
        self.seen: list[Exchange] = []
        self.next: list[Optional[Fault]] = []
        self.always: Optional[Fault] = None
        super().__init__(Spoiler, upstream_port, "http", address)


class Passer(socketserver.BaseRequestHandler):
    server: "Tunnel"

    def handle(self) -> None:
        address = ("127.0.0.1", self.server.upstream_port)
        with socket.create_connection(address) as upstream, contextlib.suppress(OSError):
            while True:
                source = select.select([self.request, upstream], [], [])[0][0]
                data = source.recv(65536)
                if not data:
                    return
                if self.request not in self.server.dead:
                    (upstream if source is self.request else self.request).sendall(data)


class Tunnel(Server):
    """Passes TLS through. Connections in `dead` drop all bytes, as after a change of network."""

    def __init__(self, upstream_port: int) -> None:
        self.dead: list[socket.socket] = []
        super().__init__(Passer, upstream_port, "https", ANY_PORT)


def status(code: int, **headers: str) -> Fault:
    return lambda exchange: exchange.replace(code, b"It did not work.", **headers)


def redirect(location: str, code: int = 302) -> Fault:
    return status(code, location=location)


def cut(at: int, stall: bool = False) -> Fault:
    def fault(exchange: Exchange) -> None:
        exchange.cut_at, exchange.stall = at, stall

    return fault


def stall(at: int = -1) -> Fault:
    return cut(at, stall=True)


def framed(framing: str) -> Fault:
    return lambda exchange: setattr(exchange, "framing", framing)


def without(*names: str) -> Fault:
    return lambda exchange: [exchange.headers.pop(name, None) for name in names]


def with_headers(**headers: str) -> Fault:
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return lambda exchange: exchange.headers.update(named)


def both(*faults: Fault) -> Fault:
    return lambda exchange: [fault(exchange) for fault in faults]


def web_page(exchange: Exchange) -> None:
    exchange.replace(200, b"\n<!DOCTYPE html><title>Sign in</title>", content_type="text/html")
