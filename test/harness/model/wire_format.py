"""Checks requests and scripted replies against the types that the providers publish in their own clients."""

import json
import sys
import urllib.request
from collections.abc import Iterator

import botocore.session
from anthropic.types import Message, message_create_params
from botocore.validate import validate_parameters
from google.genai import types as gemini
from openai.types.chat import ChatCompletion, completion_create_params
from openai.types.responses import Response, response_create_params
from pydantic import TypeAdapter

LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def exhaust(value):
    """Pydantic checks the items of an Iterable only as they are read."""
    if isinstance(value, (dict, list, Iterator)):
        for item in value.values() if isinstance(value, dict) else value:
            exhaust(item)


def typed(request_type, reply_type):
    def check(body, reply):
        adapter = TypeAdapter(request_type)
        checked = adapter.validate_python(body)
        assert checked.keys() == body.keys(), "unknown fields"
        exhaust(checked)
        return type(reply_type.model_validate_json(reply, strict=True)).__name__

    return check


def generate_content(body, reply):
    """Google's types refuse unknown fields. Its client gathers all but the contents in one config."""
    for content in body.pop("contents"):
        gemini.Content.model_validate_json(json.dumps(content))
    gemini.GenerateContentConfig.model_validate({**body.pop("generationConfig"), **body})
    return type(gemini.GenerateContentResponse.model_validate_json(reply)).__name__


def converse(body, reply):
    operation = botocore.session.get_session().get_service_model("bedrock-runtime").operation_model("Converse")
    validate_parameters({**body, "modelId": "in-the-path"}, operation.input_shape)
    validate_parameters(json.loads(reply), operation.output_shape)
    return operation.output_shape.name


CHECKS = {
    "/chat/completions": typed(completion_create_params.CompletionCreateParamsNonStreaming, ChatCompletion),
    "/messages": typed(message_create_params.MessageCreateParamsNonStreaming, Message),
    "/responses": typed(response_create_params.ResponseCreateParamsNonStreaming, Response),
    ":generateContent": generate_content,
    "/converse": converse,
}

for request in json.load(sys.stdin):
    check = next(check for ending, check in CHECKS.items() if request["url"].endswith(ending))
    with LOOPBACK.open(request["origin"] + request["url"], json.dumps(request["body"]).encode()) as reply:
        print(check(request["body"], reply.read()))
