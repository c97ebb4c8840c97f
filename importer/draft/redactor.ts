import { createHmac } from 'node:crypto';
import { findFieldSecrets, findSecrets, placeholder, type Secret, type SecretKind } from '../../contract/secrets.js';
import type { Attributes } from '../files/input-file.js';

/** Replaces each secret with a tag of its own, so that an agent can still tell that two lines share one. */
export class Redactor {
  readonly counts: Record<SecretKind, number> = { token: 0, password: 0, key: 0, email: 0 };

  /** The key keeps anyone from testing a guess at a secret against its tag. */
  constructor(private readonly key: string) {}

  text(text: string): string {
    return this.replace(text, findSecrets(text));
  }

  attributes(attributes: Attributes | undefined): Attributes | undefined {
    const entries = Object.entries(attributes ?? {}).map(([name, value]) => {
      const secrets = findFieldSecrets(name, String(value));
      return [this.text(name), secrets.length > 0 ? this.replace(String(value), secrets) : value];
    });
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }

  private replace(text: string, secrets: Secret[]): string {
    let [result, from] = ['', 0];
    for (const { kind, value, index } of secrets) {
      const canonical = kind === 'email' ? value.toLowerCase().replace('%40', '@') : value;
      const tag = createHmac('sha256', this.key).update(`secret ${canonical}`).digest('hex').slice(0, 10);
      result += text.slice(from, index) + placeholder(kind, tag);
      from = index + value.length;
      this.counts[kind]++;
    }
    return result + text.slice(from);
  }
}
