/** An editor's session with a controller: running, and telling of stops and output. */
import * as v from 'valibot';
import { attempt, UserError } from '../../base/errors.ts';
import { guestText } from '../../base/text.ts';
import { commandsOf } from '../../commands/language/command.ts';
import { splitCommands, takeCommand } from '../../commands/language/lines.ts';
import { ArgumentReader } from '../../commands/language/parameters.ts';
import { reportLines, Status, type Execution } from '../../commands/language/report.ts';
import { runningAlone } from '../../commands/running/stop-report.ts';
import type { Controller } from '../../controller/controller.ts';
import type { MachineEvent } from '../../controller/events.ts';
import { stepLineBack } from '../../target/running/line-stepping.ts';
import type { Task } from '../../target/running/task.ts';
import { isBreak, type StopEvent } from '../../target/stops/stop-event.ts';
import { runOn } from '../run-on.ts';
import { callAmong, method, type Method, type Service, type ServiceOptions } from '../service.ts';
import { counter, Editor, THREAD } from './editor.ts';
import { Looking } from './looking.ts';
import { Marks } from './marks.ts';
import { memoryMethods } from './memory.ts';

const reasons = {
  done: 'step',
  breakpoint: 'breakpoint',
  watchpoint: 'data breakpoint',
  exit: 'pause',
  crash: 'exception',
  limit: 'pause',
  interrupted: 'pause',
} satisfies Record<StopEvent['reason'], string>;

const ASSIGNMENT = /^([^=]*[^=!<>\s])\s*=(?!=)\s*(.+)$/s;

const flag = v.optional(v.boolean(), false);

export class Debugging implements Service {
  private readonly editor: Editor;
  private readonly marks: Marks;
  private readonly looking: Looking;
  private readonly methods: Record<string, Method>;
  /** What the editor has been told. */
  private state: 'configuring' | 'running' | 'stopped' | 'closed' = 'configuring';
  private hitsAtStart: Marks['hits'];
  private settings = { stopOnEntry: false, noDebug: false };
  private readonly wasRunning: boolean;

  constructor(
    private readonly controller: Controller,
    private readonly options: ServiceOptions,
  ) {
    const connection = controller.connect({
      visit: options.visit,
      hear: (event) => this.hear(event),
      showInterim: (lines) => this.print('console', lines),
    });
    this.editor = new Editor(connection);
    this.marks = new Marks(this.editor);
    this.looking = new Looking(this.editor);
    this.methods = {
      ...this.marks.methods,
      ...this.looking.methods,
      ...memoryMethods(this.editor),
      ...this.ownMethods(),
    };
    this.hitsAtStart = this.marks.hits;
    this.wasRunning = controller.running;
  }

  call(name: string, args: unknown): Promise<unknown> {
    return callAmong(this.methods, name, args);
  }

  /** A screen's program goes on, if it was running when the editor came or is when it goes. */
  close(): void {
    const goesOn = this.options.visit && (this.wasRunning || this.controller.running);
    this.state = 'closed';
    this.marks.clear();
    this.editor.connection.close();
    if (goesOn) runOn(this.controller);
  }

  private ownMethods(): Record<string, Method> {
    const { editor, controller } = this;
    const command = (text: string) => editor.connection.interpreter.execute(text);
    const step = (byInstruction: string, byLine: () => Execution) =>
      method({ granularity: v.optional(v.string()) }, ({ granularity }) => {
        const { lines, pc } = editor.target;
        this.move(
          granularity !== 'instruction' && lines.codeAt(pc).length > 0 ? byLine() : command(byInstruction),
        );
      });
    return {
      begin: method(
        { stopOnEntry: flag, noDebug: flag, linesStartAt1: flag, columnsStartAt1: flag },
        (args) => {
          editor.firstLine = Number(args.linesStartAt1);
          editor.firstColumn = Number(args.columnsStartAt1);
          this.settings = args;
          this.print('console', editor.target.notes);
          this.options.emit('initialized');
        },
      ),
      configurationDone: () => this.begin(),
      continue: () => {
        this.continue();
        return { allThreadsContinued: true };
      },
      pause: () => controller.pause(),
      next: step('next', () => command('next line')),
      stepIn: step('step', () => command('step line')),
      stepBack: step('rnext', () => runningAlone(editor.target, 'rnext', stepLineBack(editor.target))),
      stepOut: () => this.move(command('finish')),
      reverseContinue: () => this.move(command('rcontinue')),
      exceptionInfo: () => ({ exceptionId: editor.target.stop?.cause ?? 'none', breakMode: 'always' }),
      evaluate: method(
        {
          expression: v.string(),
          context: v.optional(v.string()),
          frameId: v.optional(counter),
        },
        ({ expression, context, frameId }) =>
          context === 'repl'
            ? this.typed(expression.trim(), frameId)
            : this.looking.evaluate(expression, frameId),
      ),
      completions: method({ text: v.string(), column: v.number() }, ({ text, column }) => {
        const typed = text.slice(0, column - editor.firstColumn);
        const wordStart = typed.search(/[\w.]*$/);
        const labels = editor.connection.interpreter.complete(typed).map((line) => line.slice(wordStart));
        return { targets: labels.map((label) => ({ label })) };
      }),
    };
  }

  private begin(): void {
    const { controller, settings, options } = this;
    if (this.state !== 'configuring') throw new UserError('the session has begun already');
    if (settings.noDebug) this.marks.clear();
    if (settings.stopOnEntry) controller.pause();
    this.state = 'running';
    if (controller.running) return;
    if (settings.stopOnEntry || options.visit) this.tellOfStop(controller.target.stop ? undefined : 'entry');
    else this.continue();
  }

  private continue(): void {
    if (!this.controller.running) this.move(runningAlone(this.editor.target, 'continue', this.untilWanted()));
  }

  /** Past the breakpoints that want more hits. */
  private *untilWanted(): Task<StopEvent> {
    for (;;) {
      const { hits } = this.marks;
      const stop = yield* this.editor.target.runner.runOn();
      if (!isBreak(stop) || this.marks.hitSince(hits).length > 0) return stop;
      yield;
    }
  }

  private move(work: Execution): void {
    this.noteRunning();
    this.editor.connection.start({
      work,
      report: (outcome) => outcome.status === Status.Mistake && this.print('important', reportLines(outcome)),
    });
  }

  /** A line of the debug console is a command, an assignment or an expression. */
  private typed(line: string, frameId?: number): object | Promise<object> {
    if (this.isCommand(line) && !this.looking.isVariable(line, frameId)) return this.inFrame(line, frameId);
    const assignment = ASSIGNMENT.exec(line);
    if (!assignment) return this.looking.evaluate(line, frameId);
    const result = this.looking.assign(assignment[1], assignment[2], frameId);
    this.options.emit('invalidated', { areas: ['variables'] });
    return result;
  }

  private isCommand(line: string): boolean {
    const commands = commandsOf(this.editor.connection.interpreter.groups);
    const first = splitCommands(line, commands).at(0);
    return (
      first === undefined ||
      !(attempt(() => takeCommand(new ArgumentReader(first), commands)) instanceof Error)
    );
  }

  /** `print` answers as a watch does. Both it and `locals` go by the caller that the editor has selected. */
  private inFrame(line: string, frameId = 1): object | Promise<object> {
    const printed = /^p(?:rint)?\s+([^;]+)$/.exec(line)?.[1];
    if (printed) return this.looking.evaluate(printed, frameId);
    return this.console(line === 'locals' && frameId > 1 ? `locals ${frameId - 1}` : line);
  }

  private async console(line: string): Promise<object> {
    const { interpreter, perform } = this.editor.connection;
    const lines: string[] = [];
    const finish = await perform(interpreter.execute(line), (outcome) => {
      lines.push(reportLines(outcome).join('\n'));
      if (outcome.stop) this.noteRunning();
    });
    const result = lines.join('\n');
    if (finish === 'mistake') throw new UserError(result);
    if (finish === 'quit') this.options.emit('terminated');
    else this.options.emit('invalidated', { areas: ['variables'] });
    return { result, variablesReference: 0 };
  }

  private hear(event: MachineEvent): void {
    if (event.kind === 'output' || event.kind === 'serial') this.write('stdout', guestText(event.bytes));
    else if (event.kind === 'log' || event.kind === 'news') this.print('console', event.lines);
    else if (event.kind === 'stopped') this.noteRunning();
    else if (event.kind === 'reloaded') this.followReload();
    else if (event.kind === 'frame') this.followController();
  }

  /** Whoever has started or stopped the machine, the editor is told. */
  private followController(): void {
    const { running } = this.controller;
    if (this.state === 'running' && !running) this.tellOfStop();
    else if (running) this.tellOfRunning();
  }

  private followReload(): void {
    this.print('console', ['the screen has reloaded its program', ...this.marks.followReload()]);
    this.looking.forget();
    this.tellOfRunning();
  }

  private tellOfRunning(): void {
    if (this.state !== 'stopped') return;
    this.state = 'running';
    this.options.emit('continued', { threadId: THREAD, allThreadsContinued: true });
  }

  private noteRunning(): void {
    if (this.state === 'stopped') this.state = 'running';
  }

  private tellOfStop(reason?: string): void {
    const { emit } = this.options;
    const { stop } = this.editor.target;
    const hitBreakpointIds = stop && isBreak(stop) ? this.marks.hitSince(this.hitsAtStart) : undefined;
    this.state = 'stopped';
    this.hitsAtStart = this.marks.hits;
    this.looking.forget();
    if (stop?.reason === 'exit') {
      emit('exited', { exitCode: stop.returned ?? 0 });
      return emit('terminated');
    }
    reason ??= stop?.vector === undefined ? reasons[stop?.reason ?? 'interrupted'] : 'exception';
    // Not every editor shows a description, and this one may say that a condition could not be worked out.
    if (stop && (stop.reason === 'crash' || stop.cause.includes('('))) this.print('console', [stop.cause]);
    emit('stopped', {
      reason,
      threadId: THREAD,
      allThreadsStopped: true,
      description: stop?.cause,
      hitBreakpointIds,
    });
  }

  private print(category: string, lines: readonly string[]): void {
    this.write(category, lines.map((line) => `${line}\n`).join(''));
  }

  private write(category: string, output: string): void {
    if (output && !this.options.hasStalled()) this.options.emit('output', { category, output });
  }
}
