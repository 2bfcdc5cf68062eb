/** A pause on the host's clock, between pieces of work that must take no more than a small share of its time. */
export class Rest {
  private until = 0;

  isOver(): boolean {
    return performance.now() >= this.until;
  }

  begin(milliseconds: number): void {
    this.until = performance.now() + milliseconds;
  }
}
