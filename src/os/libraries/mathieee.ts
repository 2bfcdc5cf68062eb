/** The IEEE math libraries open, and serve no call. */
import { library } from './declare.ts';

export const mathieeesingbas = library('mathieeesingbas', {
  functions: `
    IEEESPFix IEEESPFlt IEEESPCmp IEEESPTst IEEESPAbs IEEESPNeg IEEESPAdd IEEESPSub IEEESPMul IEEESPDiv IEEESPFloor
    IEEESPCeil`,
});

export const mathieeedoubbas = library('mathieeedoubbas', {
  functions: `
    IEEEDPFix IEEEDPFlt IEEEDPCmp IEEEDPTst IEEEDPAbs IEEEDPNeg IEEEDPAdd IEEEDPSub IEEEDPMul IEEEDPDiv IEEEDPFloor
    IEEEDPCeil`,
});

export const mathieeedoubtrans = library('mathieeedoubtrans', {
  functions: `
    IEEEDPAtan IEEEDPSin IEEEDPCos IEEEDPTan IEEEDPSincos IEEEDPSinh IEEEDPCosh IEEEDPTanh IEEEDPExp IEEEDPLog
    IEEEDPPow IEEEDPSqrt IEEEDPTieee IEEEDPFieee IEEEDPAsin IEEEDPAcos IEEEDPLog10`,
});
