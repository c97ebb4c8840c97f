"""Checks requests and scripted replies against the types that the providers publish in their own clients."""

import json
import sys
import urllib.request
from collections.abc import Iterator

from anthropic.types import Message, message_create_params
from openai.types.chat import ChatCompletion, completion_create_params
from pydantic import TypeAdapter

TYPES = {
    "/v1/chat/completions": (completion_create_params.CompletionCreateParamsNonStreaming, ChatCompletion),
    "/v1/messages": (message_create_params.MessageCreateParamsNonStreaming, Message),
}
LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def exhaust(value):
    """Pydantic checks the items of an Iterable only as they are read."""
    if isinstance(value, (dict, list, Iterator)):
        for item in value.values() if isinstance(value, dict) else value:
            exhaust(item)


for request in json.load(sys.stdin):
    request_type, reply_type = TYPES[request["url"]]
    adapter = TypeAdapter(request_type)
    checked = adapter.validate_python(request["body"])
    assert checked.keys() == request["body"].keys(), "unknown fields"
    exhaust(checked)
    with LOOPBACK.open(sys.argv[1] + request["url"], json.dumps(request["body"]).encode()) as reply:
        print(type(reply_type.model_validate_json(reply.read(), strict=True)).__name__)
