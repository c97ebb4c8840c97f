import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { InputError } from '../../../contract/errors.js';

const USUAL_IMAGE = 'prom/prometheus';

/** Two programs on this machine, or an image that has them. */
export type Installation = { prometheus: string; promtool: string } | { image: string };

const HOW_TO_GET = `Install it with its promtool ("apt install prometheus", "brew install prometheus", or https://prometheus.io/download/), name it in FAULTBED_PROMETHEUS, or run "docker pull ${USUAL_IMAGE}".`;

const works = (program: string, ...args: string[]) => spawnSync(program, args, { stdio: 'ignore' }).status === 0;

export function findPrometheus(): Installation {
  const { FAULTBED_PROMETHEUS: named, FAULTBED_PROMTOOL, FAULTBED_PROMETHEUS_IMAGE: image } = process.env;
  if (named || (!image && works('prometheus', '--version'))) {
    const beside = named && join(dirname(named), `promtool${extname(named) === '.exe' ? '.exe' : ''}`);
    const promtool = FAULTBED_PROMTOOL || (beside && existsSync(beside) ? beside : 'promtool');
    const broken = [named ?? [], promtool].flat().find((program) => !works(program, '--version'));
    if (broken) throw new InputError(`Serving needs Prometheus, and ${broken} cannot be run. ${HOW_TO_GET}`);
    return { prometheus: named || 'prometheus', promtool };
  }
  if (works('docker', 'image', 'inspect', '--', image || USUAL_IMAGE)) return { image: image || USUAL_IMAGE };
  const lack = image ? `the Docker engine has no ${image}` : 'none is on the PATH';
  throw new InputError(`Serving needs Prometheus, and ${lack}. ${HOW_TO_GET}`);
}
