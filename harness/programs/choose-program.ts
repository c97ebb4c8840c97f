import type { ChosenAgent, RunContext } from '../agents/choose-agent.js';

export interface ProgramChoice {
  command?: string | undefined;
}

export function chooseProgram({ command = '' }: ProgramChoice, _context: RunContext): ChosenAgent {
  return {
    spec: { kind: 'program', command, env: [] },
    agent: { name: command, kind: 'command', settings: { command } },
    isolation: 'none',
  };
}
