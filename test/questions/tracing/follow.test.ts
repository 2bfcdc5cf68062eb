import { expect, test } from 'vitest';
import { Trace } from '../../../src/machine/trace.ts';
import { inquire } from '../../../src/questions/inquiry.ts';
import { follow, USUAL_ACCESSES } from '../../../src/questions/tracing/follow.ts';
import { BlitterSource, CPU, Note, Watch } from '../../../src/signals/notes.ts';
import { Channel } from '../../../src/signals/registers.ts';
import { ENABLE_VBLANK, guest } from '../../target/guest.ts';

/** Each record of the whole past, as its trace and its number. */
function recordsOf(target, sees = USUAL_ACCESSES) {
  const [records, inputs] = [[], []];
  const reader = {
    sees,
    input: (input) => inputs.push(input),
    read(passing) {
      const trace = new Trace(...passing.copy((cells) => cells.slice()));
      for (let at = 0; at < trace.length; at++) records.push({ trace, at, kind: trace.kind(at) });
    },
  };
  const stretch = { from: target.history.start.cycle, to: target.machine.cycle };
  let end;
  Array.from(
    inquire(target, function* (inquiry) {
      yield* follow(inquiry, stretch, reader);
      end = inquiry.machine.snapshot();
    }),
  );
  return { records, inputs, end };
}

test('a step has its registers and its words, and then its accesses and its call', () => {
  const { target, run, value } = guest(`
start:  moveq   #-2,d3
store:  move.l  #$11223344,total
        bsr.s   inner
done:   bra.s   done
inner:  rts
total:  dc.l    $55667788`);
  run('step 4');
  const { records } = recordsOf(target, Watch.CpuRead | Watch.CpuWrite);
  expect(records.map(({ kind }) => Note[kind]).join(' ')).toBe(
    'Instruction Instruction Write Write Instruction Write Write Call Instruction Read Read Return',
  );
  const [, { trace, at }] = records;
  const total = value('total');
  expect([trace.pc(at), trace.register(at, 3), trace.status(at) & 15]).toEqual([value('store'), -2, 8]);
  expect([0, 1, 2, 3, 4].map((index) => trace.word(at, index))).toEqual([
    0x23fc,
    0x1122,
    0x3344,
    total >> 16,
    total & 0xffff,
  ]);
  expect([trace.address(at + 1), trace.value(at + 1), trace.old(at + 1), trace.master(at + 1)]).toEqual([
    total,
    0x1122,
    0x5566,
    CPU,
  ]);
});

test('the blitter says which of its sources reads', () => {
  const { target, run } = guest(`
start:  lea     $dff000,a6
        move.l  #$0fca0000,$40(a6)
        move.l  #$21000,$50(a6)
        move.l  #$22000,$4c(a6)
        move.l  #$23000,$48(a6)
        move.l  #$24000,$54(a6)
        move.w  #$8240,$96(a6)
        move.w  #$0041,$58(a6)
done:   bra.s   done`);
  run('step 30');
  const blitted = recordsOf(target).records.filter(
    ({ trace, at, kind }) => kind <= Note.Write && trace.master(at) === Channel.Blitter,
  );
  expect(
    blitted.map(({ trace, at, kind }) => [
      kind === Note.Write ? 'D' : BlitterSource[trace.blitterSource(at)],
      trace.address(at),
    ]),
  ).toEqual([
    ['A', 0x21000],
    ['B', 0x22000],
    ['C', 0x23000],
    ['D', 0x24000],
  ]);
});

test('interrupts and input are told, steps are moments, and tracing changes nothing', () => {
  const { target, run, value } = guest(`
start:  ${ENABLE_VBLANK}
loop:   addq.l  #1,d0
        bra.s   loop
vblank: move.w  #$20,$dff09c
        addq.w  #1,count
        rte
count:  dc.w    0`);
  run('frame 2; poke.w $30000 7; frame 2; step 10');
  const { records, inputs, end } = recordsOf(target);
  expect(Buffer.compare(end, target.machine.snapshot())).toBe(0);
  expect(inputs).toHaveLength(1);
  expect(records.filter(({ kind }) => kind === Note.Interruption)).toHaveLength(value('[count].w'));
  const { trace, at } = records.filter(({ kind }) => kind === Note.Instruction)[12_345];
  target.history.moveTo(trace.cycle(at));
  expect([value('pc'), value('d0')]).toEqual([trace.pc(at), trace.register(at, 0)]);
});
