"""An OpenAI-compatible server on loopback that answers from a script."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish_reason="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return {
        "body": json.dumps(
            {"choices": [choice], "usage": {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}}
        )
    }


def streamed(content):
    choice = {"index": 0, "delta": {"role": "assistant", "content": content}, "finish_reason": "stop"}
    body = f"data: {json.dumps({'id': '1', 'choices': [choice]})}\n\ndata: [DONE]\n\n"
    return {"body": body, "headers": {"Content-Type": "text/event-stream"}}


class ScriptedServer:
    """Each step of `script` answers one request, and the last one all the rest. A step may be a function of it."""

    def __init__(self):
        self.script, self.requests, self.most_at_once = [], [], 0
        self._active, self._lock, self._closing = 0, threading.Lock(), threading.Event()

    def __enter__(self):
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                outer._answer(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a client that timed out has hung up
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, handler):
        request = json.loads(handler.rfile.read(int(handler.headers["Content-Length"])))
        with self._lock:
            step = self.script[min(len(self.requests), len(self.script) - 1)]
            step = step(request) if callable(step) else step
            self.requests.append({**request, "path": handler.path})
            self._active += 1
            self.most_at_once = max(self.most_at_once, self._active)
        self._closing.wait(step.get("delay", 0))
        with self._lock:
            self._active -= 1
        body = step.get("body", '{"error": {"message": "SECRET"}}').encode()
        handler.send_response(step.get("status", 200))
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(body),
            **step.get("headers", {}),
        }.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        for piece in [body[at : at + 1] for at in range(len(body))] if "trickle" in step else [body]:
            handler.wfile.write(piece)
            self._closing.wait(step.get("trickle", 0))
