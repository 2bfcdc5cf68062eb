// Jobs that reach the machine through `attach` or DAP. Each request waits for its answer.
import { DebugClient } from '@vscode/debugadapter-testsupport';
import { check, converse, type Conversation, type Cost } from './conversation.ts';
import { Remote } from './terminal/remote.ts';

const SCREEN = { width: 120, height: 40 };
const PATIENCE_MS = 120_000;

export async function withScreen<Result>(
  guest: string[],
  talk: (screen: Remote) => Promise<Result>,
): Promise<Result> {
  const screen = new Remote(guest, SCREEN);
  try {
    await screen.until((text) => /\bd0\b/i.test(text));
    return await talk(screen);
  } finally {
    await screen.close();
  }
}

export const withAttach = <Result>(
  guest: string[],
  talk: (attach: Conversation, screen: Remote) => Promise<Result>,
  options?: { asTerminal: boolean },
) =>
  withScreen(guest, (screen) =>
    converse(['attach', '--to', `${screen.pid}`], (attach) => talk(attach, screen), options),
  );

/** The screen's CPU time counts too, but the peak is that of `attach`. */
export const throughAttach = (
  guest: string[],
  setUp: string,
  work: (attach: Conversation) => Promise<void>,
) =>
  withAttach(guest, async (attach, screen): Promise<Cost> => {
    await attach.perform(setUp);
    const before = screen.cpuMs;
    const cost = await attach.cost(() => work(attach));
    return { ...cost, cpuSeconds: cost.cpuSeconds + (screen.cpuMs - before) / 1000 };
  });

class Editor extends DebugClient {
  constructor(adapter: Conversation) {
    super('', '', 'halfbrite');
    this.connect(...adapter.streams);
    this.defaultTimeout = PATIENCE_MS;
  }

  async ask(request: string, args = {}) {
    return (await this.send(request, { threadId: 1, ...args })).body;
  }

  async until(event: string, request: string, args = {}): Promise<void> {
    await Promise.all([this.waitForEvent(event), this.ask(request, args)]);
  }

  /** In the debug console. `hear` is given what is printed there before the answer. */
  async evaluate(commands: string, hear?: (text: string) => void): Promise<string> {
    const listener = ({ body }: { body: { output: string } }) => hear?.(body.output);
    this.on('output', listener);
    const { result } = await this.ask('evaluate', { expression: commands, context: 'repl' });
    this.off('output', listener);
    return result;
  }

  /** They must print what `proof` matches. */
  async type(commands: string, proof = /^/): Promise<void> {
    check(await this.evaluate(commands), proof);
  }
}

export const withEditor = <Result>(
  launch: object,
  talk: (editor: Editor, adapter: Conversation) => Promise<Result>,
) =>
  converse(['dap'], async (adapter) => {
    const editor = new Editor(adapter);
    await editor.ask('initialize', { adapterID: 'halfbrite' });
    await editor.until('initialized', 'launch', { ...launch, stopOnEntry: true });
    await editor.until('stopped', 'configurationDone');
    return talk(editor, adapter);
  });

export const throughDap = (launch: object, setUp: string, work: (editor: Editor) => Promise<void>) =>
  withEditor(launch, async (editor, adapter) => {
    await editor.type(setUp);
    return adapter.cost(() => work(editor));
  });
