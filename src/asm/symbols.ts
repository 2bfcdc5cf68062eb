/** The symbol table of one pass. */
import { quote } from '../base/errors.ts';
import { asSource } from '../base/source-text.ts';
import { didYouMean } from '../base/spelling.ts';
import type { ProgramSymbol } from '../formats/programs/program.ts';
import { where, type Place } from './diagnostics.ts';
import { motorola } from './dialects.ts';
import { advised, SourceError, unknownName } from './errors.ts';
import { matchAt } from './expression.ts';
import { checkForwardReferences, LimitError } from './limits.ts';
import { Pending, resolve, sameValue, type Known, type SymbolLookup, type Value } from './values.ts';

/** Only a variable can be given another value. */
export type SymbolKind = 'label' | 'constant' | 'variable';

interface Definition {
  readonly kind: SymbolKind;
  readonly place?: Place;
  /** The name of its source, unless that is the main one. */
  readonly unit?: string;
  value: Value;
}

/** The values that a pass took symbols to have before it reached them. Undefined: there is no such symbol. */
export type Assumptions = ReadonlyMap<string, Known | undefined>;

/** The usual spelling and the value of a name that a missing include would have defined. */
export type StandIn = (name: string) => readonly [name: string, value: number] | undefined;

/** An error in a symbol's definition, found where the symbol is used. */
export class DefinitionError extends SourceError {
  constructor(
    { message, at }: SourceError,
    readonly place?: Place,
  ) {
    super(message, at);
  }
}

const definedAt = ({ place }: Definition) => (place ? ` at ${asSource(where(place.line))}` : '');

const isLocal = (name: string) => name[0] === '.' || (name.endsWith('$') && !name.includes('\\'));

/** The key of a name in a linked source has that source's number and a colon in front. */
export const nameIn = (key: string) => key.slice(key.indexOf(':') + 1).replace(/\\\.?/, '.');

function orUndefined(compute: () => Known | undefined): Known | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof SourceError || error instanceof LimitError) return undefined;
    throw error;
  }
}

export class Symbols implements SymbolLookup {
  private readonly definitions = new Map<string, Definition>();
  /** By lower-case name; null where several names differ only in case. */
  private readonly caseless = new Map<string, Definition | null>();
  private readonly assumed = new Map<string, Known | undefined>();
  /** By name, the keys that it has in the sources that share it. */
  private readonly shared = new Map<string, Set<string>>();
  private readonly weakKeys = new Set<string>();
  private readonly linkedUnits: string[] = [];
  private keyPrefix = '';
  private complete = false;
  private deferred = 0;
  /** What local names belong to: the last global label. */
  scope = '';

  constructor(
    private readonly builtIn: (name: string) => Value | undefined,
    private readonly standIn: StandIn,
    private readonly learned: Assumptions,
  ) {}

  define(name: string, kind: SymbolKind, value: Value, place?: Place): void {
    const key = this.keyOf(name);
    const earlier = this.definitions.get(key);
    if (earlier?.kind === 'variable' && kind === 'variable') {
      earlier.value = this.blaming(place, value);
      return;
    }
    const at = place?.text.indexOf(name);
    if (earlier) {
      if (kind === 'constant' && sameValue(resolve(value), resolve(earlier.value))) return;
      throw new SourceError(`${quote(name)} is already defined${definedAt(earlier)}`, at);
    }
    if (matchAt(motorola.name, name, 0) !== name)
      throw new SourceError(`${quote(name)} cannot be a name`, at);
    const definition = { kind, place, unit: this.linkedUnits.at(-1), value: this.blaming(place, value) };
    const lower = key.toLowerCase();
    this.definitions.set(key, definition);
    this.caseless.set(lower, this.caseless.has(lower) ? null : definition);
    if (place?.text.includes(`${name}::`)) this.share(name);
  }

  /** The local names that follow a global label belong to it. */
  beginScope(label: string): void {
    if (!isLocal(label)) this.scope = label;
  }

  beginUnit(name: string): void {
    this.keyPrefix = `${this.linkedUnits.push(name)}:`;
    this.scope = '';
  }

  /** If this source defines the name, the others can use it. */
  share(name: string): void {
    this.shared.set(name, (this.shared.get(name) ?? new Set<string>()).add(this.keyOf(name)));
  }

  /** The same, but another source's definition comes first. With none at all, the name is 0. */
  shareWeakly(name: string): void {
    this.share(name);
    this.weakKeys.add(this.keyOf(name));
  }

  /** Whether the name has been defined so far, spelt exactly so. */
  has(name: string): boolean {
    return this.definitions.has(this.keyOf(name)) || this.builtIn(name) !== undefined;
  }

  /** Whether the name is defined anywhere in the source. */
  exists(name: string): boolean {
    const key = this.keyOf(name);
    return this.has(name) || Boolean(this.caseless.get(key.toLowerCase())) || this.assume(key) !== undefined;
  }

  /** A name that is never defined as spelt means the one symbol that differs from it only in case. */
  lookUp(name: string, at: number): Value {
    const key = this.keyOf(name);
    const exact = this.definitions.get(key);
    if (exact && !this.weakKeys.has(key)) return exact.value;
    const builtIn = this.builtIn(name);
    if (builtIn !== undefined) return builtIn;
    const similar = this.caseless.get(key.toLowerCase());
    if (similar?.kind === 'variable' && this.assume(key) === undefined) return similar.value;
    return this.defer(() => {
      const isSettled = this.complete || (this.definitions.has(key) && !this.weakKeys.has(key));
      const value = isSettled ? this.valueSoFar(key) : this.assume(key);
      if (value !== undefined) return value;
      if (!this.shared.has(name))
        throw advised(unknownName(name, at), () =>
          didYouMean(name, this.namesIn(key.slice(0, -name.length))),
        );
      throw new SourceError(`${quote(name)} is not defined; --link adds the source that has it`, at);
    });
  }

  defer(compute: () => Known): Pending {
    checkForwardReferences(++this.deferred);
    return new Pending(compute);
  }

  /** Ends the pass. Returns the true values of the symbols about which it assumed wrongly. */
  close(): Assumptions {
    this.complete = true;
    const actual = [...this.assumed.keys()].map(
      (key) => [key, orUndefined(() => this.valueSoFar(key))] as const,
    );
    return new Map(actual.filter(([key, value]) => !sameValue(value, this.assumed.get(key))));
  }

  placeOf(key: string): Place | undefined {
    return this.definitions.get(key)?.place;
  }

  /**
   * Variables are left out, and so are unused constants that cannot be worked out. A name that an earlier source has
   * given another value gets `@` and the name of its own.
   */
  list(): ProgramSymbol[] {
    const symbols: ProgramSymbol[] = [];
    const taken = new Map<string, Known>();
    for (const [key, definition] of this.definitions) {
      const value = definition.kind === 'variable' ? undefined : orUndefined(() => resolve(definition.value));
      const plain = nameIn(key);
      if (value === undefined || sameValue(value, taken.get(plain))) continue;
      if (typeof value === 'object' && value.from !== undefined) continue;
      const name = definition.unit && taken.has(plain) ? `${plain}@${definition.unit}` : plain;
      taken.set(name, value);
      if (typeof value === 'object')
        symbols.push({ kind: 'relative', name, section: value.section, value: value.offset });
      else if (definition.kind === 'label') symbols.push({ kind: 'absolute', name, value: value >>> 0 });
      else symbols.push({ kind: 'constant', name, value });
    }
    return symbols;
  }

  /** Tells a name apart from the same one in another scope or source. */
  keyOf(name: string): string {
    return this.keyPrefix + (isLocal(name) ? `${this.scope}\\${name}` : name);
  }

  /** Those that can be used where keys begin with `prefix`. */
  private *namesIn(prefix: string): Iterable<string> {
    for (const key of this.definitions.keys()) {
      const name = key.slice(prefix.length);
      if (key.startsWith(prefix) && !/[:\\]/.test(name)) yield name;
    }
    yield* this.shared.keys();
  }

  private valueSoFar(key: string): Known | undefined {
    const isWeak = this.weakKeys.has(key);
    const exact = (isWeak ? undefined : this.definitions.get(key)) ?? this.sharedDefinition(nameIn(key));
    if (exact) return resolve(exact.value);
    if (isWeak) return 0;
    const similar = this.caseless.get(key.toLowerCase());
    const name = nameIn(key);
    const [spelling, value] = this.standIn(name) ?? [];
    // As if it had been included, it comes before a name that differs in case.
    if (similar === undefined || spelling === name) return value;
    return similar && similar.kind !== 'variable' ? resolve(similar.value) : undefined;
  }

  private sharedDefinition(name: string): Definition | undefined {
    const keys = [...(this.shared.get(name) ?? [])].filter((key) => this.definitions.has(key));
    const strong = keys.filter((key) => !this.weakKeys.has(key));
    const [first, ...others] = (strong.length > 0 ? strong : keys.slice(0, 1)).flatMap(
      (key) => this.definitions.get(key) ?? [],
    );
    const rival = others.find(({ value }) => !sameValue(resolve(value), resolve(first.value)));
    if (!rival) return first;
    throw new SourceError(
      `${quote(name)} is exported twice, defined${definedAt(first)} and${definedAt(rival)}`,
    );
  }

  private assume(key: string): Known | undefined {
    if (!this.assumed.has(key)) {
      this.assumed.set(
        key,
        this.learned.has(key) ? this.learned.get(key) : orUndefined(() => this.valueSoFar(key)),
      );
    }
    return this.assumed.get(key);
  }

  private blaming(place: Place | undefined, value: Value): Value {
    if (!(value instanceof Pending)) return value;
    return this.defer(() => {
      try {
        return value.resolve();
      } catch (error) {
        const isUnplaced = error instanceof SourceError && !(error instanceof DefinitionError);
        throw isUnplaced ? new DefinitionError(error, place) : error;
      }
    });
  }
}
