import type { Diagnose } from '../diagnose.js';
import { type Declarations, shape, under } from './declaration.js';

/** Exactly one of these is given. */
export const WAYS_IN = under('The agent (give one):', {
  agent: {
    help: 'a built-in agent, such as n-sigma, or a JavaScript or TypeScript module',
    flag: '--agent <name|file>',
  },
  command: {
    help: "any program; it starts in the case's folder and prints its answer last",
    flag: '--command <command>',
  },
  model: { help: 'a hosted model, or one on an OpenAI-compatible server', flag: '--model <id>' },
  answers: { help: 'answers made elsewhere, as CSV or JSON Lines', flag: '--answers <file>' },
  diagnose: { help: 'a function that runs in this process, with no sandbox', type: shape<Diagnose>() },
});

export const ABOUT_AGENT = under('About the agent:', {
  name: { help: 'its name in scores and reports', flag: '--name <name>' },
  agentVersion: { help: 'its version', flag: '--agent-version <version>' },
  usesCatalog: {
    help: "declare that it was built or trained with Faultbed's catalog or generator",
    flag: '--uses-catalog',
    type: 'switch',
    negation: 'declare that it was not',
  },
});

/** Where a model is served, and how it samples. */
export const MODEL_SERVER = {
  provider: {
    help: 'the API that the server speaks (default: by the id; with --base-url, openai but for claude-*)',
    flag: '--provider <api>',
    type: ['anthropic', 'openai', 'openai-responses', 'google', 'azure', 'bedrock', 'openrouter'],
  },
  baseUrl: { help: 'the server, such as http://localhost:8080/v1', flag: '--base-url <url>' },
  apiKeyEnv: {
    help: 'the variable with the key (default: the usual one, such as ANTHROPIC_API_KEY)',
    flag: '--api-key-env <name>',
  },
  temperature: { help: "the sampling temperature (default: the server's)", flag: '--temperature <t>', type: 'number' },
  reasoningEffort: {
    help: "how hard the model thinks (default: the server's)",
    flag: '--reasoning-effort <level>',
    type: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
  },
} as const satisfies Declarations;

export const MODEL_AGENT = under('Models:', {
  ...MODEL_SERVER,
  scaffold: {
    help: 'a tool loop (default), or one call with a digest',
    flag: '--scaffold <kind>',
    type: ['tools', 'digest'],
  },
  maxReplyTokens: {
    help: 'the longest single reply, reasoning included',
    flag: '--max-reply-tokens <n>',
    type: 'count',
  },
  inputPrice: {
    help: 'the price of a million input tokens, in USD (default: from a list, for the models in it)',
    flag: '--input-price <usd>',
    type: 'number',
  },
  outputPrice: { help: 'the price of a million output tokens', flag: '--output-price <usd>', type: 'number' },
  cachedPrice: {
    help: 'the price of a million cached input tokens (default: in proportion, by that list)',
    flag: '--cached-price <usd>',
    type: 'number',
  },
});

export const PROGRAM_AGENT = under('Commands and modules:', {
  sandbox: {
    help: 'default: docker if there is an image, or else bubblewrap where it works',
    flag: '--sandbox <kind>',
    type: ['bubblewrap', 'docker', 'none'],
  },
  image: { help: 'the image for --sandbox docker', flag: '--image <image>' },
  agentDir: {
    help: "the agent's code, shown read-only (default: the project of its script)",
    flag: '--agent-dir <dir>',
  },
  mounts: { help: 'another file or folder to show read-only (repeatable)', flag: '--mount <path>', type: 'list' },
  env: { help: 'an environment variable to pass on (repeatable)', flag: '--env <name>', type: 'list' },
  serve: {
    help: 'give each attempt the APIs of Prometheus, Loki, Tempo, Jaeger, Grafana and Kubernetes',
    flag: '--serve',
    type: 'switch',
  },
  keep: { help: "leave each attempt's folder, for a debugger", flag: '--keep', type: 'switch' },
});

export const AGENT = { ...WAYS_IN, ...ABOUT_AGENT, ...MODEL_AGENT, ...PROGRAM_AGENT };
