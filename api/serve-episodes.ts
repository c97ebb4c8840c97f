import type { OptionsOf } from '../contract/options/declaration.js';
import type { EPISODE_SERVER } from '../contract/options/training.js';
import { doorOf, listen } from '../harness/episodes/server.js';
import { type EpisodesOptions, openEnvironment } from './episodes.js';

/** Serves episodes over HTTP and MCP, until it is closed. */
export async function serveEpisodes(options: EpisodesOptions & OptionsOf<typeof EPISODE_SERVER>) {
  const door = doorOf(options);
  const environment = await openEnvironment(options);
  try {
    const server = await listen(environment, door, options);
    const close = () => {
      server.close();
      return environment.close();
    };
    return { url: server.url, token: door.token, close };
  } catch (error) {
    await environment.close();
    throw error;
  }
}
