/** The thread that thinks. It answers one call at a time, in order. */
import { lazyModule } from "./module.js";

const engine = lazyModule("engine");
let queue = Promise.resolve();

addEventListener("message", ({ data: { path, body }, ports: [port] }) => {
  queue = queue.then(async () => {
    try {
      const reply = (await engine())(path, body, (news) => port.postMessage({ news }));
      port.postMessage({ reply }, [reply.content.buffer]);
    } catch (error) {
      const { code, message, detail, status } = /** @type {import("../error.js").HostError} */ (error);
      port.postMessage({ failure: { code, message, detail, status } });
    }
  });
});
