/** Options for a test that only `scripts/test --all` runs, so that the usual run ends within 20 minutes. */
export const SLOW = { skip: !process.env.QUADRILLE_ALL_TESTS && "slow: run scripts/test --all" };
