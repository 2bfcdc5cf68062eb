/** The Debug Adapter Protocol on a pair of streams. Once it has launched or attached, a service answers the requests. */
import { DebugSession, Event, Response } from '@vscode/debugadapter';
import type { DebugProtocol } from '@vscode/debugprotocol';
import type { Readable, Writable } from 'node:stream';
import * as v from 'valibot';
import { isMistake, UserError } from '../../base/errors.ts';
import { hasStalled } from '../../host/streams.ts';
import { checked, type Service, type ServiceOptions } from '../service.ts';
import { exceptionFilters } from './marks.ts';

export type Opener = Record<
  'launch' | 'attach',
  (args: unknown, options: ServiceOptions) => Service | Promise<Service>
>;

const capabilities: DebugProtocol.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsConditionalBreakpoints: true,
  supportsHitConditionalBreakpoints: true,
  supportsLogPoints: true,
  supportsFunctionBreakpoints: true,
  supportsInstructionBreakpoints: true,
  supportsDataBreakpoints: true,
  supportsDataBreakpointBytes: true,
  supportsStepBack: true,
  supportsSteppingGranularity: true,
  supportsSetVariable: true,
  supportsEvaluateForHovers: true,
  supportsCompletionsRequest: true,
  supportsExceptionInfoRequest: true,
  supportsReadMemoryRequest: true,
  supportsWriteMemoryRequest: true,
  supportsDisassembleRequest: true,
  exceptionBreakpointFilters: Object.entries(exceptionFilters).map(([filter, { label }]) => ({
    filter,
    label,
  })),
};

const clientShape = v.object({
  linesStartAt1: v.optional(v.boolean(), true),
  columnsStartAt1: v.optional(v.boolean(), true),
  pathFormat: v.optional(v.literal('path', 'only native paths are taken')),
});

export class Adapter extends DebugSession {
  /** Settles when the editor has gone. */
  readonly left: Promise<void>;
  private leave = () => {};
  private client = checked(clientShape, {});
  private service?: Promise<Service>;

  constructor(
    private readonly opener: Opener,
    input: Readable,
    private readonly output: Writable,
  ) {
    super();
    this.left = new Promise((resolve) => (this.leave = resolve));
    input.on('end', () => this.shutdown());
    this.start(input, output);
  }

  /** After the answers that are ready have gone out. */
  override shutdown(): void {
    setImmediate(() => {
      this.service?.then((service) => service.close()).catch(() => {});
      this.leave();
    });
  }

  protected override dispatchRequest(request: DebugProtocol.Request): void {
    const response: DebugProtocol.Response = new Response(request);
    void this.answer(request)
      .catch((error: Error) => {
        if (!isMistake(error)) throw error;
        response.success = false;
        response.message = error.message;
        return {
          error: {
            id: 1,
            format: '{_}',
            variables: { _: error.message },
            showUser: request.command in this.opener,
          },
        };
      })
      .then((body) => this.sendResponse(Object.assign(response, { body })));
  }

  private async answer({ command, arguments: args }: DebugProtocol.Request): Promise<unknown> {
    if (command === 'initialize') {
      this.client = checked(clientShape, args);
      return capabilities;
    }
    if (command === 'launch' || command === 'attach') return this.open(command, args);
    if (command === 'disconnect') return this.shutdown();
    if (!this.service) throw new UserError(`${command} came before launch or attach`);
    return (await this.service).call(command, args);
  }

  private async open(how: keyof Opener, args: object): Promise<unknown> {
    if (this.service) throw new UserError('there is a session already');
    const options: ServiceOptions = {
      // An event must not overtake the response to the request that caused it.
      emit: (event, body) => void setImmediate(() => this.sendEvent(new Event(event, body))),
      hasStalled: () => hasStalled(this.output),
    };
    this.service = Promise.resolve(this.opener[how](args, options));
    return (await this.service).call('begin', { ...args, ...this.client });
  }
}
