/**
 * Whether this browser has what the app needs without a server. WebAssembly's SIMD is not asked about:
 * without it the rules do not load, which says the same.
 */
export function isNewEnough() {
  let moduleWorkers = false;
  try {
    // A browser that has them reads the option before it refuses the address, so no worker starts.
    new Worker("//[", {
      get type() {
        moduleWorkers = true;
        return /** @type {const} */ ("module");
      },
    });
  } catch {
    // As intended.
  }
  return moduleWorkers && ["WebAssembly", "CompressionStream"].every((name) => name in globalThis);
}
