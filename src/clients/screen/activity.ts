import type { Controller } from '../../controller/controller.ts';

/** All that a pane may know of the controller. */
export type Activity = Readonly<Pick<Controller, 'running' | 'speed' | 'gait' | 'framesPerSecond'>>;
