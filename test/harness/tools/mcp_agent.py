"""An agent that knows only the MCP config, and drives it with the official Python client."""

import asyncio
import json
import os

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main():
    with open(os.environ["FAULTBED_MCP_CONFIG"], encoding="utf-8") as file:
        server = StdioServerParameters(**json.load(file)["mcpServers"]["faultbed"])
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        print(*[tool.name for tool in (await session.list_tools()).tools])
        changes = await session.call_tool("list_changes", {"component": "api"})
        refused = await session.call_tool("search_logs", {"pattern": 7})
        assert refused.is_error and not changes.is_error
        await session.call_tool("submit", {"cause_id": "api/memory-leak", "explanation": changes.content[0].text})
    print("I have submitted my answer.")


asyncio.run(main())
