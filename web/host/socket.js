/**
 * @typedef {object} Watcher
 * @property {(message: any) => void} message
 * @property {(connected: boolean) => void} [connection] Called on each connection, loss and failed attempt.
 * @property {() => boolean} [urgent] Whether seconds count just now. While they do, each one in which the other side
 *   does not answer is a failed attempt.
 * @property {() => object | false} [greeting] Sent on each connection.
 * @property {AbortSignal} signal Ends the listening.
 */

const PING_EVERY_MS = 15_000;
const URGENT_PING_MS = 1000;
const ANSWER_WITHIN_MS = 6000;
const LONGEST_WAIT_MS = 8000;

/**
 * Listens to a WebSocket through sleep, lost networks and restarts. A socket can look open long
 * after its network has gone, so it must answer pings.
 *
 * @param {() => string} address
 * @param {Watcher} watcher
 */
export function keepListening(address, { message, connection, urgent, greeting, signal }) {
  /** @type {WebSocket | null} */
  let socket = null;
  let timer = 0;
  let failures = 0;
  let pinged = false;

  /** @type {(milliseconds: number, next: () => void) => void} */
  const after = (milliseconds, next) => {
    clearTimeout(timer);
    timer = setTimeout(next, milliseconds);
  };

  const close = () => {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  };

  const lost = () => {
    close();
    // The scatter keeps a whole class from knocking at once.
    after(Math.min(LONGEST_WAIT_MS, 400 * 1.6 ** failures++) * (0.5 + Math.random() / 2), connect);
    connection?.(false);
  };

  const ping = () => {
    pinged = true;
    socket?.send("ping");
    after(ANSWER_WITHIN_MS, lost);
  };

  const connect = () => {
    close();
    socket = new WebSocket(address().replace(/^http/, "ws"));
    socket.onclose = lost;
    socket.onopen = () => {
      pinged = false;
      after(PING_EVERY_MS, ping);
      const hello = greeting?.();
      if (hello) socket?.send(JSON.stringify(hello));
      connection?.(true);
    };
    socket.onmessage = ({ data }) => {
      failures = 0;
      pinged = false;
      after(PING_EVERY_MS, ping);
      const parsed = JSON.parse(data);
      if (parsed.type !== "pong") message(parsed);
    };
    after(2 * ANSWER_WITHIN_MS, lost);
  };

  const wake = () => {
    if (document.hidden) return;
    if (socket?.readyState === WebSocket.OPEN) ping();
    else connect();
  };

  const check = () => {
    if (!urgent?.() || document.hidden) return;
    if (socket?.readyState === WebSocket.OPEN && !pinged) ping();
    else connection?.(false);
  };

  if (signal.aborted) return;
  const checking = urgent && setInterval(check, URGENT_PING_MS);
  signal.addEventListener("abort", () => clearInterval(checking));
  addEventListener("online", wake, { signal });
  addEventListener("offline", lost, { signal });
  document.addEventListener("visibilitychange", wake, { signal });
  signal.addEventListener("abort", close);
  connect();
}
