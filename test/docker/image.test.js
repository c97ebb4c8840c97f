import { once } from 'node:events';
import { createServer } from 'node:http';
import Dockerode from 'dockerode';
import { afterEach, expect, vi } from 'vitest';
import { serviceImage } from '../../docker/image/service-image.js';
import { needs, testWith } from '../fixtures/needs.js';

const onLinux = testWith(needs.docker(), process.platform !== 'linux' && 'only Linux can lend its Node to an image');
afterEach(() => vi.unstubAllEnvs());

async function imageOn(base) {
  vi.stubEnv('FAULTBED_NODE_IMAGE', base);
  const notices = [];
  const tag = await serviceImage(new Dockerode(), { onNotice: (notice) => notices.push(notice) });
  return { tag, notices: notices.join('\n') };
}

onLinux(
  "where no image can be pulled, the machine's own Node is used, and the image is built once",
  async (context) => {
    const registry = createServer((_request, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
    context.onTestFinished(() => registry.close());
    await once(registry, 'listening');

    const fallback = await imageOn(`127.0.0.1:${registry.address().port}/node:22`);
    expect(fallback.notices).toContain('Could not pull 127.0.0.1');
    expect(await imageOn('host')).toEqual({ tag: fallback.tag, notices: '' });
  },
);

onLinux('another Node image gives another tag, built from the Dockerfile', async (context) => {
  const engine = new Dockerode();
  const usual = await imageOn('host');
  const base = `faultbed-test-node:${process.pid}`;
  await engine.getImage(usual.tag).tag({ repo: 'faultbed-test-node', tag: String(process.pid) });
  context.onTestFinished(() => engine.getImage(base).remove());

  const other = await imageOn(base);
  context.onTestFinished(() => engine.getImage(other.tag).remove());
  expect(other.notices).toBe(`Building the image ${other.tag}.`);
  expect(other.tag).not.toBe(usual.tag);
  expect((await engine.getImage(other.tag).inspect()).Config.User).toBe('65534:65534');
});
