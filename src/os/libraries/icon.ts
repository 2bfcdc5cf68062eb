/** icon.library opens, and serves no call. */
import { library } from './declare.ts';

const functions = `
  - - - - FreeFreeList - - AddFreeList GetDiskObject PutDiskObject FreeDiskObject FindToolType MatchToolValue
  BumpRevision - GetDefDiskObject PutDefDiskObject GetDiskObjectNew DeleteDiskObject`;

export const icon = library('icon', { functions });
