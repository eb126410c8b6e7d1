"""A real nginx on loopback, run as the present user from a folder of its own."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

NGINX = shutil.which("nginx", path=os.environ.get("PATH", "") + ":/usr/sbin:/usr/local/sbin")

# Every location serves the same folder, in its own way.
CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{ worker_connections 512; }}
http {{
    client_body_temp_path temporary; proxy_temp_path temporary; fastcgi_temp_path temporary;
    uwsgi_temp_path temporary; scgi_temp_path temporary;
    log_format plain '$connection $server_protocol $status $body_bytes_sent $request_uri';
    access_log access.log plain;
    default_type application/octet-stream;
    keepalive_requests 100000;
    server {{
        listen 127.0.0.1:{http};
        listen 127.0.0.1:{https} ssl;
        listen 127.0.0.2:{https} ssl;
        listen 127.0.0.1:{http2} ssl http2;
        ssl_certificate server.pem;
        ssl_certificate_key server.key;
        root files;
        location /no-ranges/ {{ alias files/; max_ranges 0; }}
        location /no-etag/ {{ alias files/; etag off; }}
        location /gzip/ {{ alias files/; gzip on; gzip_types *; gzip_proxied any; }}
        location /gzip-always/ {{ alias files/; gzip_static always; }}
        location /no-store/ {{ alias files/; add_header Cache-Control no-store; }}
        location /as-html/ {{ alias files/; types {{ }} default_type text/html; }}
        location /private/ {{
            alias files/;
            if ($http_authorization != "Bearer s3cret") {{ return 403; }}
        }}
        location /signed/ {{ alias files/; if ($arg_token !~ ^s3cret) {{ return 403; }} }}
        location ~ ^/down-to-http(/.*) {{ return 302 http://127.0.0.1:{http}$1; }}
        location ~ ^/up-to-https(/.*) {{ return 301 https://127.0.0.1:{https}$1; }}
        {more}
    }}
}}
"""


def free_ports(count: int) -> list[int]:
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def make_certificate(folder: Path, name: str, *options: str) -> Path:
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
         "-nodes", "-days", "2", "-subj", f"/CN={name}", "-keyout", f"{name}.key", "-out",
         f"{name}.pem", *options],
        cwd=folder, check=True, capture_output=True)
    return folder / f"{name}.pem"


class Nginx:
    """Serves `files` at `http`, `https` and `http2`, with a certificate for 127.0.0.1 alone."""

    def __init__(self, folder: Path, more: str = "") -> None:
        if not NGINX:
            raise RuntimeError("These tests need nginx (Debian: nginx-light).")
        self.folder = folder
        self.files = folder / "files"
        self.files.mkdir()
        self.authority = make_certificate(folder, "authority")
        make_certificate(folder, "server", "-CA", "authority.pem", "-CAkey", "authority.key",
                         "-addext", "subjectAltName=IP:127.0.0.1",
                         "-addext", "basicConstraints=critical,CA:FALSE")
        # Another program may take a port before nginx does.
        if not any(self.start(more) for _ in range(5)):
            raise RuntimeError((folder / "error.log").read_text())

    def start(self, more: str) -> bool:
        ports = dict(zip(("http", "https", "http2"), free_ports(3)))
        self.port, self.http2_port = ports["http"], ports["http2"]
        self.http = f"http://127.0.0.1:{ports['http']}"
        self.https = f"https://127.0.0.1:{ports['https']}"
        self.http2 = f"https://127.0.0.1:{ports['http2']}"
        (self.folder / "nginx.conf").write_text(CONFIGURATION.format(**ports, more=more))
        self.process = subprocess.Popen(
            [str(NGINX), "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"],
            stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        # It writes this file once it has all its ports.
        while self.process.poll() is None and not (self.folder / "nginx.pid").exists():
            time.sleep(0.01)
        return self.process.poll() is None

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def publish(self, name: str, contents: bytes, age: float = 1000) -> None:
        """Replaces the file in one step, and makes it look so many seconds old."""
        draft = self.folder / "draft"
        draft.write_bytes(contents)
        os.utime(draft, (time.time() - age,) * 2)
        draft.replace(self.files / name)

    def logged(self) -> list[list[str]]:
        """For each request: its connection, protocol, status, bytes and target."""
        return [line.split() for line in (self.folder / "access.log").read_text().splitlines()]
