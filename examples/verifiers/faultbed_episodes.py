"""A verifiers 0.4 taskset over `faultbed serve --episodes`. docs/training.md says how to run it."""

import asyncio
import contextlib
import itertools
import os
from typing import Literal

import httpx
import verifiers.v1 as vf
from verifiers.v1.envs.single_agent.env import SingleAgentEnvConfig

__all__ = ["FaultbedTaskset", "FaultbedEnv"]


async def post(path: str, **body) -> dict:
    """Asks the server. A reset may wait for its incident to be made, or for another episode to end."""
    headers = {"Authorization": f"Bearer {os.environ['FAULTBED_TOKEN']}"}
    async with httpx.AsyncClient(base_url=os.environ["FAULTBED_URL"], headers=headers, timeout=3600) as client:
        while (response := await client.post(path, json=body)).status_code == 429:
            await asyncio.sleep(float(response.headers["Retry-After"]))
    if response.is_error:
        raise RuntimeError(f"Faultbed: {response.text}")
    return response.json()


class Incident(vf.TaskData):
    incident: int
    difficulty: str | None = None


class EpisodeConfig(vf.TaskConfig):
    tools: vf.ToolsetConfig = vf.ToolsetConfig()
    episode: str = ""


class EpisodeTools(vf.Toolset[vf.ToolsetConfig]):
    TOOL_PREFIX = None


class FaultbedTask(vf.Task[Incident, vf.State, EpisodeConfig]):
    @classmethod
    def toolsets(cls, config: EpisodeConfig) -> list[vf.Toolset]:
        return [EpisodeTools(config.tools)]

    @vf.reward
    async def faultbed(self, trace: vf.Trace) -> float:
        ending = await post(f"/episodes/{self.config.episode}/finish", answer=trace.last_reply)
        trace.record_metrics({"right": ending["right"], "tool_calls": ending["tool_calls"]})
        return ending["reward"]


class FaultbedConfig(vf.TasksetConfig):
    difficulty: Literal["easy", "medium", "hard"] | None = None
    task: EpisodeConfig = EpisodeConfig()


class FaultbedTaskset(vf.Taskset[FaultbedTask, FaultbedConfig]):
    """A task is an incident's number, so the rollouts of a group share their incident."""

    INFINITE = True

    def load(self):
        for n in itertools.count():
            yield FaultbedTask(Incident(incident=n, difficulty=self.config.difficulty), self.config.task)


class FaultbedEnv(vf.Env[SingleAgentEnvConfig]):
    """Gives each rollout an episode of its own."""

    async def run(self, task: FaultbedTask, agents: vf.Agents) -> None:
        episode = await post("/episodes", incident=task.data.incident, difficulty=task.data.difficulty)
        data = task.data.model_copy(update={"system_prompt": episode["system"], "prompt": episode["prompt"]})
        own = {"episode": episode["id"], "tools": vf.ToolsetConfig(url=episode["mcp_url"])}
        try:
            await agents.agent.run(FaultbedTask(data, task.config.model_copy(update=own)))
        finally:
            # A rollout that failed was not scored, and its episode would hold its place until it was idle.
            with contextlib.suppress(RuntimeError, httpx.HTTPError):
                await post(f"/episodes/{episode['id']}/finish")
