/** The A600's Gayle, with no hard disk and no card. Its registers are bytes at even addresses. */
import { state } from '../core/declare.ts';
import { bankOf } from './regions.ts';

export const GAYLE_BASE = 0xda0000;
export const GAYLE_ID_BASE = 0xde0000;

/** Each register answers in 4 KiB. */
enum Page {
  Interrupts = 0xdaa,
  Configuration = 0xdab,
  Id = 0xde1,
}
const pageOf = (address: number) => (address >> 12) & 0xfff;

/** It is read a bit at a time, from the top, and a write starts that again. */
const ID = 0xd0;
const TOP_BIT = 0x80;
/** What the drive's status reads as when nothing drives the cable. */
const NO_DRIVE = 0xff;

export const gayle = state('gayle', { fitted: false, idBits: ID, interrupts: 0, configuration: 0 });

const isDriveStatus = (address: number) =>
  bankOf(address) === bankOf(GAYLE_BASE) && (address & 0xc01c) === 0x001c;

export function peekGayle(address: number): number {
  if (pageOf(address) === Page.Id) return gayle.idBits & TOP_BIT;
  if (pageOf(address) === Page.Interrupts) return gayle.interrupts;
  if (pageOf(address) === Page.Configuration) return gayle.configuration;
  return isDriveStatus(address) ? NO_DRIVE : 0;
}

export function noteGayleRead(address: number): void {
  if (pageOf(address) === Page.Id) gayle.idBits = (gayle.idBits << 1) & 0xff;
}

export function writeGayle(address: number, value: number): void {
  if (pageOf(address) === Page.Id) gayle.idBits = ID;
  if (pageOf(address) === Page.Interrupts) gayle.interrupts = value;
  if (pageOf(address) === Page.Configuration) gayle.configuration = value & 15;
}

export function resetGayle(): void {
  gayle.idBits = ID;
  gayle.interrupts = 0;
  gayle.configuration = 0;
}
