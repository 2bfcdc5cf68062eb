/** workbench.library, which C programs may open before `main`. It answers as it does while no Workbench is running. */
import { library } from './declare.ts';

const functions = `
  - - - AddAppWindowA RemoveAppWindow AddAppIconA RemoveAppIcon AddAppMenuItemA RemoveAppMenuItem - WBInfo`;

const fails = () => 0;

export const workbench = library(
  'workbench',
  { functions },
  {
    calls: {
      AddAppWindowA: fails,
      RemoveAppWindow: fails,
      AddAppIconA: fails,
      RemoveAppIcon: fails,
      AddAppMenuItemA: fails,
      RemoveAppMenuItem: fails,
    },
  },
);
