// Jobs that reach the machine through `attach` or DAP. Each request waits for its answer.
import { DebugClient } from '@vscode/debugadapter-testsupport';
import { check, converse, type Conversation, type Cost } from './conversation.ts';
import { Remote } from './terminal/remote.ts';

const SCREEN = { width: 120, height: 40 };
const PATIENCE_MS = 120_000;

/** The screen's CPU time counts too, but the peak is that of `attach`. */
export async function throughAttach(
  guest: string[],
  setUp: string,
  work: (attach: Conversation) => Promise<void>,
): Promise<Cost> {
  const screen = new Remote(guest, SCREEN);
  try {
    await screen.until((text) => /\bd0\b/i.test(text));
    return await converse(['attach', '--to', `${screen.pid}`], async (attach) => {
      await attach.perform(setUp);
      const before = screen.cpuMs;
      const cost = await attach.cost(() => work(attach));
      return { ...cost, cpuSeconds: cost.cpuSeconds + (screen.cpuMs - before) / 1000 };
    });
  } finally {
    await screen.close();
  }
}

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

  /** In the debug console. They must print what `proof` matches. */
  async type(commands: string, proof = /^/): Promise<void> {
    check((await this.ask('evaluate', { expression: commands, context: 'repl' })).result, proof);
  }
}

export const throughDap = (launch: object, setUp: string, work: (editor: Editor) => Promise<void>) =>
  converse(['dap'], async (adapter) => {
    const editor = new Editor(adapter);
    await editor.ask('initialize', { adapterID: 'halfbrite' });
    await editor.until('initialized', 'launch', { ...launch, stopOnEntry: true });
    await editor.until('stopped', 'configurationDone');
    await editor.type(setUp);
    return adapter.cost(() => work(editor));
  });
