import fs from 'node:fs';
import { attempt } from '../base/errors.ts';
import { mapFileOf } from '../questions/map/map-files.ts';
import { existingMappingOf } from '../questions/map/mapping.ts';
import type { Controller } from './controller.ts';

/** Saves the map at the end if it has grown, for a program that has notes or a map already. Any other gets no file. */
export function keepMap(controller: Controller): void {
  controller.keep(() => {
    const { target } = controller;
    const mapping = existingMappingOf(target);
    const file = mapFileOf(target);
    if (!mapping?.isUnsaved || ![file, target.newHookFile].some((each) => fs.existsSync(each))) return [];
    const failure = attempt(() => mapping.save(file));
    return failure instanceof Error ? [`the map was not saved: ${failure.message}`] : [];
  });
}
