/** intuition.library. */
import type { LibraryCalls } from '../system.ts';
import { library, needless } from './declare.ts';

const functions = `
  OpenIntuition Intuition AddGadget ClearDMRequest ClearMenuStrip ClearPointer CloseScreen CloseWindow
  CloseWorkBench CurrentTime DisplayAlert DisplayBeep DoubleClick DrawBorder DrawImage EndRequest GetDefPrefs
  GetPrefs InitRequester ItemAddress ModifyIDCMP ModifyProp MoveScreen MoveWindow OffGadget OffMenu OnGadget
  OnMenu OpenScreen OpenWindow OpenWorkBench PrintIText RefreshGadgets RemoveGadget ReportMouse Request
  ScreenToBack ScreenToFront SetDMRequest SetMenuStrip SetPointer SetWindowTitles ShowTitle SizeWindow ViewAddress
  ViewPortAddress WindowToBack WindowToFront WindowLimits SetPrefs IntuiTextLength WBenchToBack WBenchToFront
  AutoRequest BeginRefresh BuildSysRequest EndRefresh FreeSysRequest MakeScreen RemakeDisplay RethinkDisplay
  AllocRemember AlohaWorkbench FreeRemember LockIBase UnlockIBase GetScreenData RefreshGList AddGList RemoveGList
  ActivateWindow RefreshWindowFrame ActivateGadget NewModifyProp QueryOverscan MoveWindowInFrontOf ChangeWindowBox
  SetEditHook SetMouseQueue ZipWindow LockPubScreen UnlockPubScreen LockPubScreenList UnlockPubScreenList
  NextPubScreen SetDefaultPubScreen SetPubScreenModes PubScreenStatus ObtainGIRPort ReleaseGIRPort GadgetMouse -
  GetDefaultPubScreen EasyRequestArgs BuildEasyRequestArgs SysReqHandler OpenWindowTagList OpenScreenTagList
  DrawImageState PointInImage EraseImage NewObjectA DisposeObject SetAttrsA GetAttr SetGadgetAttrsA NextObject -
  MakeClass AddClass GetScreenDrawInfo FreeScreenDrawInfo ResetMenuStrip RemoveClass FreeClass - - - - - - - -
  AllocScreenBuffer FreeScreenBuffer ChangeScreenBuffer ScreenDepth ScreenPosition ScrollWindowRaster LendMenus
  DoGadgetMethodA SetWindowPointerA TimedDisplayAlert HelpControl`;

/** There is no Workbench screen to close, lock or show again. */
const calls: LibraryCalls = {
  ...needless('DisplayBeep', 'UnlockPubScreen'),
  ViewAddress: (system) => system.address('view'),
  CloseWorkBench: () => 1,
  OpenWorkBench: () => 0,
  LockPubScreen: () => 0,
  MakeScreen: () => 0,
  RethinkDisplay: () => 0,
  RemakeDisplay: () => 0,
};

export const intuition = library('intuition', { functions, size: 80 }, { calls });
