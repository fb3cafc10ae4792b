/** Options for a test that only `scripts/test --all` runs, to keep the usual run short. */
export const SLOW = { skip: !process.env.QUADRILLE_ALL_TESTS && "slow: run scripts/test --all" };
