/** Keeps the judgement of loading in step with a target, which may be given input or taken to another moment. */
import type { Input } from '../../machine/inputs.ts';
import type { Target } from '../../target/target.ts';
import { Loading } from './loading.ts';

const playersInputs: readonly Input['method'][] = ['setKey', 'setMouseButton', 'setJoystick', 'setPaddles'];

export class LoadingWatch {
  private loading: Loading;

  constructor(private readonly target: Pick<Target, 'machine' | 'history'>) {
    const startAgain = () => (this.loading = new Loading(target.machine));
    this.loading = startAgain();
    target.history.followers.push({
      movedTo: startAgain,
      restarted: startAgain,
      input: ({ method }) => {
        if (method === 'reset') this.loading.expectWork();
        else if (playersInputs.includes(method)) this.loading.noteInput();
      },
    });
  }

  get isUnderWay(): boolean {
    return this.loading.isUnderWay;
  }

  /** To be called after each piece of running. */
  follow(): void {
    if (this.target.machine.frame > this.loading.frame) this.loading.observe();
  }
}
