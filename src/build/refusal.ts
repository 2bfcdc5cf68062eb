/** How the compiler says no. */
import type { Node } from 'acorn';

export class Refusal extends Error {
  /** The innermost piece of syntax at fault, then each call that led to it. */
  readonly trail: Node[] = [];
  /** Whether the function now being compiled has yet to add its place to the trail. */
  needsPlace = true;
}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}

/** Blames this node for a refusal that nothing inside it has been blamed for. */
export function at<Result>(node: Node | undefined, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (node && error instanceof Refusal && error.needsPlace) {
      error.trail.push(node);
      error.needsPlace = false;
    }
    throw error;
  }
}

/** The same for a function, whose caller is then blamed as well. */
export function inFunction<Result>(node: Node, work: () => Result): Result {
  try {
    return at(node, work);
  } catch (error) {
    if (error instanceof Refusal) error.needsPlace = true;
    throw error;
  }
}
