/** Work that takes time. It yields between slices, so that the controller can keep pace and let other work in. */
export type Task<Result> = Generator<undefined, Result>;
