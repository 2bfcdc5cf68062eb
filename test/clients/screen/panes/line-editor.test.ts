import { describe, expect, it } from 'vitest';
import { LineEditor } from '../../../../src/clients/screen/panes/line-editor.ts';

function press(editor: LineEditor, ...keys: string[]): string {
  for (const key of keys) editor.key(key);
  return editor.parts.join('|');
}

describe('the line editor', () => {
  it('edits at the cursor', () => {
    const editor = new LineEditor();
    expect(press(editor, ...'mem a1', 'LEFT', 'BACKSPACE', 'd', 'F9')).toBe('mem d|1');
    expect(press(editor, 'HOME', 'DELETE', 'RIGHT')).toBe('e|m d1');
    expect(press(editor, 'END', ' ', 'CTRL_W')).toBe('em |');
    expect(press(editor, '😀', 'BACKSPACE', 'LEFT', 'CTRL_U')).toBe('| ');
  });

  it('moves, deletes and changes case by words', () => {
    const editor = new LineEditor();
    expect(press(editor, ...'mem été+40 16', 'ALT_B', 'CTRL_LEFT')).toBe('mem été+|40 16');
    expect(press(editor, 'ALT_BACKSPACE', 'ALT_F', 'ALT_D')).toBe('mem 40|');
    expect(press(editor, 'CTRL_Y', 'HOME', 'ALT_U', 'ALT_Q')).toBe('MEM| 40 16');
    expect(press(editor, 'HOME', 'ALT_C')).toBe('Mem| 40 16');
    editor.take();
    expect(press(editor, 'ALT_.')).toBe('16|');
  });

  it('recalls earlier lines once each, and keeps the unfinished one', () => {
    const editor = new LineEditor();
    for (const line of ['regs', 'step', 'step', '']) {
      press(editor, ...line);
      editor.take();
    }
    expect(press(editor, 'x', 'UP')).toBe('step|');
    expect(press(editor, 'UP', 'UP')).toBe('regs|');
    expect(press(editor, 'DOWN', 'DOWN', 'DOWN')).toBe('x|');
  });

  it('completes as far as the candidates agree, and then offers them', () => {
    const editor = new LineEditor();
    const lines = ['b color_table', 'b colorize', 'b main'];
    const complete = () => editor.complete((start) => lines.filter((line) => line.startsWith(start)));
    press(editor, ...'b co');
    expect([complete(), editor.text]).toEqual([[], 'b color']);
    expect(complete()).toEqual(['color_table', 'colorize']);
    press(editor, 'i');
    expect([complete(), editor.text]).toEqual([[], 'b colorize ']);
  });
});
