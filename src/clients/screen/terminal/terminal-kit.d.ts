// What we use of terminal-kit that its published types leave out.
import 'terminal-kit';

declare module 'terminal-kit' {
  export function guessTerminal(unpipe: boolean): { appId: string; generic: string; safe: boolean };
  export function chroma(colour: number | [red: number, green: number, blue: number]): {
    lab(): [number, number, number];
  };
}
