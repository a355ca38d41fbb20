"""A loopback server that speaks the Messages API, refuses what the API refuses, and fails on request."""

import json
import random
import threading
import time
from collections import deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from library_terminal.world.turns.context import blocks_of

FIELDS = {"model", "max_tokens", "system", "messages", "tools", "stream", "output_config"}
SCHEMA_WORDS = {"type", "properties", "required", "additionalProperties", "enum", "anyOf", "items", "description"}


@dataclass
class Answer:
    call: object = None
    """A tool's arguments: a dict, or raw JSON text."""
    text: str | None = None
    thinking: bool = False
    stop: str | None = "auto"
    status: int = 200
    input_tokens: int | None = None
    model: str | None = None
    delay: float = 0
    stall: float = 0
    """Seconds to wait halfway through the stream."""
    stream_error: bool = False


def fresh_prose():
    """Made-up words, so that no two passages resemble each other."""
    return " ".join("".join(random.choices("bcdfghklmnprstvaeiou", k=7)) for _ in range(12)) + "."


def schema_fault(schema):
    if unknown := set(schema) - SCHEMA_WORDS:
        return f"unsupported schema keyword {unknown}"
    if schema.get("type") == "object":
        if schema.get("additionalProperties") is not False or set(schema["required"]) != set(schema["properties"]):
            return "a strict object must be closed, with every key required"
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), *filter(None, [schema.get("items")])]
    return next(filter(None, map(schema_fault, inner)), None)


def request_fault(body, extra_fields):
    if unknown := set(body) - FIELDS - extra_fields:
        return f"unexpected field {unknown}"
    if body["messages"][0]["role"] != "user" or body["messages"][-1]["role"] != "user":
        return "the conversation must begin and end with the user"
    if not all(block.strip() for block in blocks_of(body)):
        return "text blocks must not be empty"
    if json.dumps(body).count('"cache_control"') > 4:
        return "too many cache marks"
    return next(filter(None, (schema_fault(tool["input_schema"]) for tool in body.get("tools", ()))), None)


def tool_of(body):
    return next((tool["name"] for tool in body.get("tools", ())), None)


def ordinary(body):
    match tool_of(body):
        case None:
            return Answer(text=fresh_prose())
        case "rule":
            return Answer({"reason": "The prose does it.", "decision": "accept"})
        case "claims":
            return Answer({"claims": []})
    return Answer({"text": fresh_prose(), "action": "none", "in_reply_to": None})


def events(body, answer):
    tokens = len(json.dumps(body)) // 4 if answer.input_tokens is None else answer.input_tokens
    usage = {"input_tokens": tokens - tokens // 2, "cache_read_input_tokens": tokens // 2, "output_tokens": 1}
    message = {"id": "m", "type": "message", "role": "assistant", "content": [], "usage": usage}
    yield {"type": "message_start", "message": message | {"model": answer.model or body["model"]}}
    blocks = [({"type": "thinking", "thinking": ""}, "thinking_delta", "thinking", "Hmm.")] * answer.thinking
    if answer.text is not None:
        blocks.append(({"type": "text", "text": ""}, "text_delta", "text", answer.text))
    if answer.call is not None:
        raw = answer.call if isinstance(answer.call, str) else json.dumps(answer.call)
        opening = {"type": "tool_use", "id": "t", "name": tool_of(body), "input": {}}
        blocks.append((opening, "input_json_delta", "partial_json", raw))
    for index, (opening, kind, key, raw) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": opening}
        for piece in (raw[: len(raw) // 2], raw[len(raw) // 2 :]):
            yield {"type": "content_block_delta", "index": index, "delta": {"type": kind, key: piece}}
            time.sleep(answer.stall)
        yield {"type": "content_block_stop", "index": index}
    if answer.stream_error:
        yield {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}
    elif answer.stop:
        stop = answer.stop if answer.stop != "auto" else "end_turn" if answer.call is None else "tool_use"
        yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": {"output_tokens": 40}}
        yield {"type": "message_stop"}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["content-length"])))
        given = self.headers.get("x-api-key") or self.headers.get("authorization", "").removeprefix("Bearer ")
        server.requests.append(body)
        server.keys.append(given)
        if server.key and given != server.key:
            return self.refuse(401, f"invalid key {given}")
        if fault := request_fault(body, server.extra_fields):
            return self.refuse(400, fault)
        answer = server.queue.popleft() if server.queue else server.answer(body)
        time.sleep(answer.delay)
        if answer.status != 200:
            return self.refuse(answer.status, "It failed.")
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for event in events(body, answer):
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    def refuse(self, status, message):
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"type": "error", "error": {"type": "api_error", "message": message}}).encode())


class MessagesServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.key = f"http://127.0.0.1:{self.server_port}", "sk-test-secret"
        self.requests, self.keys, self.queue, self.answer, self.extra_fields = [], [], deque(), ordinary, set()

    def handle_error(self, request, address):
        """A client that cancels hangs up, which is no fault."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
