// Makes each option's help its doc comment in the compiled types, so that an editor shows it to a user of the API.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const folder = new URL('../dist/contract/options/', import.meta.url);
const UNCOMMENTED_OPTION = /(?<!\*\/)\n( +)(?:readonly )?\w+: \{\n +readonly help: ['"](.*)['"];/g;

function commented(option, indent, help) {
  const sentence = help.replaceAll(/\\(['"])/g, '$1').replace(/^./, (letter) => letter.toUpperCase());
  return `\n${indent}/** ${sentence}. */${option}`;
}

for (const name of readdirSync(folder).filter((file) => file.endsWith('.d.ts'))) {
  const file = new URL(name, folder);
  writeFileSync(file, readFileSync(file, 'utf8').replace(UNCOMMENTED_OPTION, commented));
}
