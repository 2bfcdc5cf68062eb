/** The `custom` and `cia` views. */
import { quote, UserError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import { chipsOf } from '../../machine/models.ts';
import { ciaAddress, ciaBases } from '../../machine/named-registers.ts';
import { describeBits, describeCustomBits } from '../../questions/views/bits.ts';
import { ciaLayouts, ciaPortLayouts, type BitLayout } from '../../signals/register-fields.ts';
import { customRegisters } from '../../signals/registers.ts';
import type { Target } from '../../target/target.ts';
import type { Report } from '../language/report.ts';

/** Strobes and data in passing say nothing, set/clear registers have a readable twin, and two sets have own views. */
const LEFT_OUT =
  /^(COLOR|SPR|STR|COPJMP|COPINS|REFPTR|VH?POSW|JOYTEST|DSKDAT|BLTDDAT|BPL.DAT|(DMACON|INTENA|INTREQ|ADKCON)$)/;
const ONLY_ECS = /^(BLTCON0L|BLTSIZ[VH]|BPLCON3|BEAMCON0|DIWHIGH|DENISEID)$/;
const POINTER_HALF = /(?<=PT|LC)[HL]$/;

export function customView({ machine: { chips, config }, names }: Target, prefix?: string): Report {
  const isFitted = (name: string) => chipsOf(config).hasEcsAgnus || !ONLY_ECS.test(name);
  const wanted = (name: string) => (prefix ? name.startsWith(prefix.toUpperCase()) : !LEFT_OUT.test(name));
  const chosen = customRegisters.filter(({ name }) => isFitted(name) && wanted(name));
  if (chosen.length === 0) throw new UserError(`no register's name starts with ${quote(prefix ?? '')}`);
  const registers = chosen.map(({ name, offset, first }) => {
    const value = chips.customRegister(offset);
    return { name, offset, value, ...describeCustomBits(first, value) };
  });
  const rows = registers.flatMap(({ name, offset, value, text }, index) => {
    const stem = name.replace(POINTER_HALF, '');
    if (registers[index - 1]?.name === `${stem}H`) return [];
    if (registers[index + 1]?.name !== `${stem}L`) return [[name, hex(offset, 3), hex(value, 4), text]];
    const address = value * 0x10000 + registers[index + 1].value;
    return [[stem, hex(offset, 3), hex(address), names.symbol(address) ?? '']];
  });
  return {
    data: {
      registers: registers.map(({ name, offset, value, fields }) => ({ name, offset, value, fields })),
    },
    table: [['register', 'at', 'value', 'bits'], ...rows],
  };
}

const SHOWN_OF_CIA = ['PRA', 'PRB', 'DDRA', 'DDRB', 'SDR', 'ICR', 'CRA', 'CRB'];

export function ciaView({ machine }: Target): Report {
  const timers = machine.chips.ciaTimers;
  const cias = machine.chips.cias.map((inside, index) => {
    const [chip, base] = Object.entries(ciaBases)[index];
    const layouts: Partial<Record<string, BitLayout>> = { ...ciaLayouts, ...ciaPortLayouts[index] };
    const registers = SHOWN_OF_CIA.map((name) => {
      const value = machine.peek(ciaAddress(base, name), 1);
      return { name, value, ...describeBits(layouts[name], value) };
    });
    return { name: chip, registers, timers: timers.slice(2 * index, 2 * index + 2), ...inside };
  });
  const rows = cias.flatMap(({ name: chip, registers, timers, interruptMask, tod, alarm, todRunning }) => [
    ...registers.map(({ name, value, text }) => [`${chip}.${name}`, hex(value, 2), text]),
    [`${chip}.mask`, hex(interruptMask, 2), describeBits(ciaLayouts.ICR, interruptMask).text],
    ...timers.map(({ name, counter, latch, running }) => [
      name,
      hex(counter, 4),
      `${running ? 'running' : 'stopped'}, latch ${hex(latch, 4)}`,
    ]),
    [`${chip}.TOD`, hex(tod), `${todRunning ? 'running' : 'stopped'}, alarm ${hex(alarm)}`],
  ]);
  const plain = cias.map((cia) => ({
    ...cia,
    registers: cia.registers.map(({ name, value, fields }) => ({ name, value, fields })),
  }));
  return { data: { cias: plain }, table: [['register', 'value', 'bits'], ...rows] };
}
