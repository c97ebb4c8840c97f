import { InputError } from '../../contract/errors.js';
import { MODEL_AGENT, WAYS_IN } from '../../contract/options/agent.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { AGENT_CHOICE } from '../../contract/options/running.js';
import type { Supervision } from '../../contract/progress.js';
import type { AgentRecord } from '../../contract/run.js';
import { builtIn } from './agent-spec.js';
import { RESPONDERS } from './built-in/live/index.js';
import type { ChosenAgent, RunContext } from './chosen-agent.js';

/** Exactly one of `agent`, `command`, `model`, `answers` and `diagnose`. */
export interface AgentChoice extends OptionsOf<typeof AGENT_CHOICE>, Supervision {}

const namesOf = <Declared extends object>(declared: Declared) => Object.keys(declared) as (keyof Declared & string)[];
const UNDECLARED = {
  version: null,
  sha256: null,
  model: null,
  scaffold: null,
  prompt_sha256: null,
  uses_catalog: null,
};

export async function chooseAgent(
  choice: AgentChoice,
  context: RunContext,
): Promise<ChosenAgent & { agent: AgentRecord }> {
  const given = namesOf(WAYS_IN).filter((way) => choice[way] !== undefined);
  if (given.length !== 1) {
    const found = given.map((way) => `--${way}`).join(' and ') || 'none';
    throw new InputError(`Give exactly one of --agent, --command, --model and --answers (found ${found}).`);
  }
  const stray = namesOf(MODEL_AGENT).find((setting) => choice.model === undefined && choice[setting] !== undefined);
  if (stray) throw new InputError(`--${stray.replace(/[A-Z]/g, '-$&').toLowerCase()} applies only to --model.`);
  const chosen = await chooseOne(choice, context);
  if (choice.serve && chosen.spec.kind !== 'program')
    throw new InputError('--serve applies only to --command and to modules, which can call the APIs.');
  if (context.protocol.prose && chosen.spec.kind === 'built-in')
    throw new InputError('--prose: the built-in agents choose from the list of causes, and write no reports.');
  const agent: AgentRecord = { ...UNDECLARED, settings: {}, ...chosen.agent };
  agent.name = choice.name ?? agent.name;
  agent.version = choice.agentVersion ?? agent.version;
  agent.uses_catalog = choice.usesCatalog ?? agent.uses_catalog;
  return { ...chosen, agent };
}

async function chooseOne(choice: AgentChoice, context: RunContext): Promise<ChosenAgent> {
  const { agent: name, model, answers, diagnose } = choice;
  if (diagnose) {
    return {
      spec: { kind: 'function', diagnose },
      agent: { name: 'function', kind: 'module' },
      isolation: 'none',
    };
  }
  if (answers !== undefined) return (await import('./answers-file.js')).chooseAnswers(answers, context, choice);
  if (model !== undefined) return (await import('../model/choose-model.js')).chooseModel(choice, context);
  if (name === undefined || /[./\\]/.test(name)) {
    return (await import('../programs/choose-program.js')).chooseProgram(choice, context, name);
  }
  const responder = RESPONDERS.get(name);
  if (responder && !context.protocol.live)
    throw new InputError(`--agent ${name} acts on an incident, so it needs --live.`);
  const { version, usesCatalog } = responder ?? builtIn(name);
  const study = responder ? undefined : builtIn(name).study;
  return {
    spec: { kind: 'built-in', name, priors: study?.(context.testbed) ?? {} },
    agent: {
      name,
      kind: 'built-in',
      version,
      uses_catalog: usesCatalog,
      settings: { built_in: name, ...(responder?.oracle && { oracle: true }) },
    },
    isolation: 'harness',
  };
}
