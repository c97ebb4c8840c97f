import { closeSync, openSync, writeFileSync } from 'node:fs';
import { InputError } from '../contract/errors.js';
import { Redactor } from './draft/redactor.js';
import { accountOf, type FileAccount } from './file-account.js';
import { type FileSettings, InputFile, type Reader, type Sink, type UnreadRow } from './files/input-file.js';

const NAMED_IN_SUMMARY = 10;

export interface RowAccount {
  kept: number;
  outside_window: number;
  unread: number;
  /** Spans and log lines that were there already, and are left out. */
  copies: number;
  /** The first few. */
  unread_rows: UnreadRow[];
}

/** Reads files, and keeps the account of their rows. Every unread row is written to `unreadPath`. */
export class Ledger {
  private readonly files: InputFile[] = [];
  private readonly unreadRows = { unread: 0, unread_rows: [] as UnreadRow[] };
  private readonly descriptor: number | undefined;
  /** A reason quotes the value that was found. */
  private readonly redactor: Redactor;

  constructor(
    key: string,
    private readonly signal: AbortSignal | undefined,
    unreadPath?: string,
  ) {
    this.redactor = new Redactor(key);
    this.descriptor = unreadPath === undefined ? undefined : openSync(unreadPath, 'w');
  }

  get account(): RowAccount {
    const sum = (key: keyof InputFile['counts']) => this.files.reduce((total, { counts }) => total + counts[key], 0);
    return { kept: sum('kept'), outside_window: sum('outside_window'), copies: sum('copies'), ...this.unreadRows };
  }

  get fileAccounts(): FileAccount[] {
    return this.files.map((file) => accountOf(file, this.redact));
  }

  readonly redact = (text: string): string => this.redactor.text(text);

  async read(path: string, read: Reader, sink: Sink, settings: FileSettings = {}): Promise<InputFile> {
    const file = new InputFile(path, sink, (row) => this.unread(row), { ...settings, signal: this.signal });
    this.files.push(file);
    await read(file);
    return file;
  }

  /** A file of which no row can be read is in another format than it was taken for. */
  refuseIfUnreadable({ path, counts, firstUnread }: InputFile): void {
    if (!firstUnread || counts.kept + counts.outside_window > 0) return;
    const reason = this.redactor.text(firstUnread.reason);
    throw new InputError(
      `${path}:${firstUnread.at}: ${reason}. No row of this file could be read (${counts.unread} tried).`,
    );
  }

  unread(found: UnreadRow): void {
    const row = { ...found, reason: this.redactor.text(found.reason) };
    if (this.unreadRows.unread++ < NAMED_IN_SUMMARY) this.unreadRows.unread_rows.push(row);
    if (this.descriptor !== undefined) writeFileSync(this.descriptor, `${JSON.stringify(row)}\n`);
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}
