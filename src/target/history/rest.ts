/** It is asked in every frame, and `performance.now` is several times slower. */
const now = () => process.uptime() * 1000;

/** A pause on the host's clock, such as between pieces of work that must take only a small share of its time. */
export class Rest {
  private until = 0;

  static of(milliseconds: number): Rest {
    const rest = new Rest();
    rest.begin(milliseconds);
    return rest;
  }

  isOver(): boolean {
    return now() >= this.until;
  }

  begin(milliseconds: number): void {
    this.until = now() + milliseconds;
  }
}
