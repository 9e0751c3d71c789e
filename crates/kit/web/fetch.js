// HTTP requests for the game; `src/platform/web/fetch.rs` has the other side.

/** @import { Service } from "./kit.js" */

const PENDING = -1;
const FAILED = 0;
const TIMEOUT_MILLISECONDS = 60_000;

/** @param {() => void} wake Runs the game soon. @returns {Record<string, Service>} */
export function fetchServices(wake) {
  /** @type {Map<string, { status: number, body?: Uint8Array }>} */
  const requests = new Map();
  let count = 0;

  return {
    startFetch(head, body) {
      const [method, url, ...lines] = head.split("\n");
      const headers = lines.map((line) => /** @type {[string, string]} */ (line.split("\t")));
      /** @type {{ status: number, body?: Uint8Array }} */
      const request = { status: PENDING };
      const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
      const sent = method === "POST" ? body : null;
      fetch(url, { method, headers, body: sent, signal, cache: "no-store", credentials: "omit", redirect: "error" })
        .then(async (answer) => ({ body: new Uint8Array(await answer.arrayBuffer()), status: answer.status }))
        .catch(() => ({ status: FAILED }))
        .then((outcome) => (Object.assign(request, outcome), wake()));
      requests.set(String(++count), request);
      return count;
    },
    fetchStatus: (id) => requests.get(id)?.status,
    fetchBody: (id) => requests.get(id)?.body ?? "",
    endFetch: (id) => void requests.delete(id),
  };
}
