/** The commands for the keys that arrange the screen. A script may hold them, so `run` passes over them. */
import { command, type Report } from '../command.ts';
import { choice, optional, text } from '../parameters.ts';
import type { Session } from '../session.ts';

export interface Screen {
  /** With no name, the next. Throws a `UserError` for a name that no pane has. */
  focusPane(name?: string): void;
  toggleMaximised(): void;
  zoom(direction: 'in' | 'out'): void;
}

function onScreen({ screen }: Session, act: (screen: Screen) => void): Report {
  if (!screen) return { lines: ['there is no screen'] };
  act(screen);
  return {};
}

export const screenCommands = [
  command({
    name: 'pane',
    usesNoFiles: true,
    parameters: [optional(text('NAME'))],
    summary: 'Go to a pane by its name, or to the next as Tab does',
    example: 'pane contour',
    run: (session, name) => onScreen(session, (screen) => screen.focusPane(name)),
  }),
  command({
    name: 'maximise',
    usesNoFiles: true,
    aliases: ['z'],
    parameters: [],
    summary: 'Fill the terminal with the pane, or go back',
    example: 'pane display; maximise',
    run: (session) => onScreen(session, (screen) => screen.toggleMaximised()),
  }),
  command({
    name: 'zoom',
    usesNoFiles: true,
    parameters: [choice(['in', 'out'])],
    summary: 'Zoom the picture, or the contour if that is the pane',
    example: 'zoom in',
    run: (session, direction) => onScreen(session, (screen) => screen.zoom(direction)),
  }),
];
