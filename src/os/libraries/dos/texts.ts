/** Calls that work on names, numbers and messages alone. */
import { DosError, fail, textOfError } from '../../files/errors.ts';
import { addPart, filePartAt } from '../../files/paths.ts';
import { Offset } from '../../structures.ts';
import type { System } from '../../system.ts';
import { giveText, ofProcess, setIoErr, type DosPart } from './context.ts';
import { print } from './streams.ts';

const faultText = (system: System, code: number, header: number) =>
  (header ? `${system.text(header)}: ` : '') + textOfError(code | 0);

export const texts: DosPart = {
  calls: {
    IoErr: (system) => ofProcess(system, Offset.pr_Result2),
    SetIoErr: (system, { d1 }) => setIoErr(system, d1),
    Fault(system, { d1: code, d2: header, d3: buffer, d4: room }) {
      const text = code === 0 ? '' : faultText(system, code, header).slice(0, Math.max(0, room - 1));
      if (room > 0) system.setText(buffer, text, room);
      setIoErr(system, code);
      return text.length;
    },
    PrintFault(system, { d1: code, d2: header }) {
      if (code !== 0) print(system, `${faultText(system, code, header)}\n`);
      setIoErr(system, code);
      return true;
    },
    /** There is no requester, so the user has always chosen to cancel. */
    ErrorReport(system, { d1 }) {
      setIoErr(system, d1);
      return true;
    },
    FilePart: (system, { d1 }) => d1 + filePartAt(system.text(d1)),
    PathPart(system, { d1 }) {
      const name = system.text(d1);
      const at = filePartAt(name);
      return d1 + at - Number(/[^:/]\/$/.test(name.slice(0, at)));
    },
    AddPart(system, { d1, d2, d3: room }) {
      const name = addPart(system.text(d1), system.text(d2));
      return name.length < room ? giveText(system, d1, room, name) : fail(DosError.LineTooLong);
    },
    SplitName(system, { d1, d2: separator, d3: buffer, d4: position, d5: room }) {
      const name = system.text(d1);
      const end = name.indexOf(String.fromCharCode(separator & 0xff), position & 0xffff);
      if (room > 0) system.setText(buffer, name.slice(position & 0xffff, end < 0 ? undefined : end), room);
      return end < 0 ? -1 : end + 1;
    },
    StrToLong(system, { d1, d2 }) {
      const [digits] = /^[ \t]*[-+]?\d{1,10}/.exec(system.text(d1, 256)) ?? [];
      system.setLong(d2, Number(digits ?? 0));
      return digits?.length ?? -1;
    },
  },
};
