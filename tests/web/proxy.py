"""A real nginx on loopback, with TLS, in front of a table. See `serve_afar` in conftest.py."""

import shutil
import socket
import subprocess
import time

from tests.needs import lacking

PASSING_THE_HOST = "proxy_set_header Host $http_host;"

# One process, so that it stays the user who started it. All its files are in its own folder, and
# whatever is not about files is nginx's default.
_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        location / {{
            proxy_pass {table};
            {directives}
        }}
    }}
}}
"""
_CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
    "-subj /CN=localhost -keyout key.pem -out certificate.pem"
)


def _program(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if path is None:
        lacking(f"{name} is not installed")
    return path


class Nginx:
    """Its `url` is known at once, since the table must be told it before nginx can start."""

    def __init__(self, folder):
        self._program, openssl = _program("nginx"), _program("openssl")
        self.folder, self._process = folder, None
        folder.mkdir()
        making = [openssl, *_CERTIFICATE.split()]
        subprocess.run(making, cwd=folder, check=True, capture_output=True)
        self._reserved = socket.create_server(("127.0.0.1", 0))
        self.port = self._reserved.getsockname()[1]
        self.url = f"https://localhost:{self.port}"

    def forward_to(self, server, directives=""):
        text = _CONFIGURATION.format(port=self.port, table=server.root, directives=directives)
        (self.folder / "nginx.conf").write_text(text)
        command = [self._program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        self._reserved.close()
        self._process = subprocess.Popen(command)
        while not (self.folder / "nginx.pid").exists():  # written once it listens
            assert self._process.poll() is None, "nginx did not start"
            time.sleep(0.01)

    def close(self):
        self._reserved.close()
        if self._process:
            self._process.kill()
            self._process.wait()
