"""A service on loopback that takes notices."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Inbox(ThreadingHTTPServer):
    def __init__(self, host):
        super().__init__((host, 0), _Handler)
        self.got, self.refusing, self.tries = [], False, 0
        self.moved_to = None
        self.answering, self.reached = threading.Event(), threading.Event()
        self.answering.set()

    def address(self, box, service="json"):
        return f"{service}://{self.server_address[0]}:{self.server_address[1]}/{box}"

    def texts(self, box):
        return [body["message"] for path, body in self.got if path == f"/{box}"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        inbox = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        inbox.tries += 1
        if inbox.answering.is_set() and not inbox.refusing:
            inbox.got.append((self.path, body))
        inbox.reached.set()
        inbox.answering.wait()
        self.send_response(307 if inbox.moved_to else 503 if inbox.refusing else 200)
        if inbox.moved_to:
            self.send_header("Location", inbox.moved_to)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def open_inbox(host="127.0.0.1"):
    with Inbox(host) as inbox:
        threading.Thread(target=inbox.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield inbox
        finally:
            inbox.answering.set()
            inbox.shutdown()
