// Joins the program and its commands into one file, since loading dozens would be a third of the time that --help takes.
import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const cli = fileURLToPath(new URL('../dist/cli', import.meta.url));
const files = readdirSync(join(cli, 'commands')).filter((file) => file.endsWith('.js'));
const imports = files.map((file, i) => `import command${i} from './commands/${file}';`);
const commandList = `${imports.join('\n')}\nexport const COMMANDS = [${files.map((_, i) => `command${i}`)}];`;

/** What a command loads when it runs stays outside, and so does the terminal, whose Ctrl-C signal main.js shares. */
function leaveOutside({ path, kind, resolveDir }) {
  if (kind !== 'dynamic-import' && !path.endsWith('/terminal.js')) return undefined;
  return { path: `./${relative(cli, join(resolveDir, path)).replaceAll('\\', '/')}`, external: true };
}

await build({
  absWorkingDir: cli,
  entryPoints: ['program.js'],
  outfile: 'program.js',
  allowOverwrite: true,
  bundle: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  plugins: [
    { name: 'leave-outside', setup: (bundler) => bundler.onResolve({ filter: /^\./ }, leaveOutside) },
    {
      name: 'list-commands',
      setup: (bundler) => bundler.onLoad({ filter: /command-list\.js$/ }, () => ({ contents: commandList })),
    },
  ],
  logLevel: 'warning',
});
