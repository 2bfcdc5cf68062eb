/** The system byte of the status register. */
export const [TRACE, SUPERVISOR, INTERRUPT_MASK] = [0x8000, 0x2000, 0x0700];
