/** What the user has chosen on the screen, kept from one day to the next in one JSON file. */
import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { attempt, UserError } from '../base/errors.ts';
import { Files } from './files.ts';
import { configFolder, makePrivateFolder } from './user-folders.ts';

type Choices = Record<string, unknown>;

/** One remembered choice. Whoever uses it declares it. */
export interface Preference<T> {
  readonly name: string;
  /** A value in the file that does not fit is passed over. */
  readonly schema: v.GenericSchema<unknown, T>;
  readonly usual: T;
}

/** A file that cannot be read or written stops nothing: the choices then last for the session, and `complain` is told. */
export class Preferences {
  private readonly file = path.join(configFolder(), 'screen.json');
  private readonly files = new Files();
  private choices: Choices = {};

  constructor(private readonly complain: (message: string) => void) {
    if (fs.existsSync(this.file))
      this.tolerating(() => (this.choices = this.parse(this.files.read(this.file))));
  }

  get<T>({ name, schema, usual }: Preference<T>): T {
    const result = v.safeParse(schema, this.choices[name]);
    return result.success ? result.output : usual;
  }

  /** Keeps what other screens have written meanwhile, and never writes over a file that it cannot understand. */
  set<T>({ name }: Preference<T>, value: T): void {
    this.choices[name] = value;
    this.tolerating(() => {
      makePrivateFolder(path.dirname(this.file));
      this.files.edit(this.file, (old) =>
        Buffer.from(`${JSON.stringify({ ...this.parse(old), [name]: value }, undefined, 2)}\n`),
      );
    });
  }

  private parse(bytes: Uint8Array): Choices {
    try {
      const parsed: unknown = JSON.parse(new TextDecoder().decode(bytes).trim() || '{}');
      if (parsed instanceof Object && !Array.isArray(parsed)) return parsed as Choices;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
    throw new UserError(`${this.file} is no JSON object; mend or delete it`);
  }

  private tolerating(action: () => void): void {
    const mistake = attempt(action);
    if (mistake instanceof Error) this.complain(`choices are not remembered: ${mistake.message}`);
  }
}
