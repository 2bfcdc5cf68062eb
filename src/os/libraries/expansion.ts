/** expansion.library, as far as programs look for boards. It lists none, not even that of the fast RAM. */
import { library } from './declare.ts';

const functions = `
  AddConfigDev AddBootNode AllocBoardMem AllocConfigDev AllocExpansionMem ConfigBoard ConfigChain FindConfigDev
  FreeBoardMem FreeConfigDev FreeExpansionMem ReadExpansionByte ReadExpansionRom RemConfigDev WriteExpansionByte
  ObtainConfigBinding ReleaseConfigBinding SetCurrentBinding GetCurrentBinding MakeDosNode AddDosNode`;

export const expansion = library('expansion', { functions, size: 88 }, { calls: { FindConfigDev: () => 0 } });
