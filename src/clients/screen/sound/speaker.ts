/** The screen's loudspeaker. While it is off, the machine makes no samples and no player runs. */
import * as v from 'valibot';
import { oneLine } from '../../../base/text.ts';
import type { Connection } from '../../../controller/client.ts';
import type { Controller } from '../../../controller/controller.ts';
import type { Preference, Preferences } from '../../../host/preferences.ts';
import { Player } from './player.ts';

const MUTED: Preference<boolean> = { name: 'muted', schema: v.boolean(), usual: false };
const FAR_END = 'no sound over SSH; on your own computer, run: ssh HOST halfbrite attach --audio - | play -';
const NO_PLAYER = 'no sound: none of pw-cat, pacat, aplay, play and ffplay could play it';

const isFarEnd = () => ['SSH_CONNECTION', 'SSH_CLIENT', 'SSH_TTY'].some((name) => process.env[name]);

export class Speaker {
  private connection?: Connection;
  private player?: Player;
  private wasAsked = false;

  constructor(
    private readonly controller: Pick<Controller, 'connect'>,
    private readonly preferences: Preferences,
    /** Somebody who has asked for sound is waiting for it. */
    private readonly complain: (message: string, wasAsked: boolean) => void,
  ) {
    if (!preferences.get(MUTED) && !isFarEnd()) this.listen();
  }

  /** With no setting, the other one. Returns what there is to say. */
  mute(isMuted = this.connection !== undefined): string {
    if (!isMuted && isFarEnd()) return FAR_END;
    this.wasAsked = true;
    this.preferences.set(MUTED, isMuted);
    if (isMuted) this.close();
    else this.listen();
    return isMuted ? 'sound off' : 'sound on';
  }

  close(): void {
    const { connection, player } = this;
    this.connection = this.player = undefined;
    player?.close();
    connection?.close();
  }

  private listen(): void {
    this.connection ??= this.controller.connect({
      wantsSound: 'live',
      hear: (event) => event.kind === 'sound' && this.play(event.samples),
    });
  }

  private play(samples: Int16Array): void {
    try {
      this.player ??= new Player(() => this.giveUp(NO_PLAYER));
    } catch (error) {
      return this.giveUp(`no sound, for want of a named pipe: ${oneLine((error as Error).message)}`);
    }
    this.player.play(samples);
  }

  private giveUp(reason: string): void {
    this.close();
    this.complain(reason, this.wasAsked);
  }
}
