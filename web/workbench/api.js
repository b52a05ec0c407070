/** Talking to `remelt serve`. */

/** @import { ResultData } from "remelt/lib/result.js" */

/**
 * A file of the user's, or one that the server holds already.
 * @typedef {{name: string, serial: number, content?: Blob, id?: Promise<string>, isExample?: boolean}} Upload
 */

/**
 * @typedef {object} Request
 * @property {string} command
 * @property {Record<string, string | string[]>} options
 * @property {Upload[]} files
 * @property {Record<string, string>} texts
 * @property {boolean} fields whether sdas keeps each melt's field
 */

/**
 * @typedef {object} Outcome
 * @property {"running" | "done" | "failed" | "cancelled"} state
 * @property {string} [stage]
 * @property {number} [share]
 * @property {string} [error]
 * @property {ResultData} [view]
 * @property {{name: string, url: string}[]} [downloads]
 * @property {{id: string, name: string}} [product]
 */

const LONGEST_PAUSE_MS = 200;
let serials = 0;

/** @param {string} name @param {Blob | string} content or the id of a file that is held */
export function upload(name, content) {
  const held = typeof content === "string" ? { id: Promise.resolve(content) } : { content };
  return /** @type {Upload} */ ({ name, serial: ++serials, ...held });
}

/** @param {string} path @param {RequestInit} [init] @returns {Promise<Response>} */
export async function call(path, init) {
  const response = await fetch(path, init).catch(() => {
    throw new Error("remelt does not answer. Is `remelt serve` still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.error ?? `The request was refused: ${response.statusText}.`);
}

/** @param {string} path @param {string} type @param {BodyInit} [body] */
async function post(path, type, body) {
  return (await call(path, { method: "POST", headers: { "Content-Type": type }, body })).json();
}

/** @param {Upload} file @returns {Promise<string>} */
function idOf(file) {
  const path = `/api/files?name=${encodeURIComponent(file.name)}`;
  file.id ??= post(path, "application/octet-stream", file.content).then(({ id }) => id);
  return file.id;
}

/** @param {string} path @param {Request} request @param {object} [more] */
async function send(path, { command, options, files, texts, fields }, more) {
  try {
    const ids = await Promise.all(files.map(idOf));
    const body = JSON.stringify({ command, options, files: ids, texts, fields, ...more });
    return await post(path, "application/json", body);
  } catch (error) {
    // The server may have lost them, so the next request brings them again.
    for (const file of files) if (file.content) file.id = undefined;
    throw error;
  }
}

/** @param {unknown} error @returns {Outcome} */
export function failure(error) {
  return { state: "failed", error: error instanceof Error ? error.message : String(error) };
}

/** For an answer that comes at once, with no pictures. @param {Request} request */
export function runQuickly(request) {
  return /** @type {Promise<Outcome>} */ (
    send("/api/run", request, { pictures: false }).catch(failure)
  );
}

/**
 * @param {Request} request @param {AbortSignal} signal cancels it
 * @param {(outcome: Outcome) => void} onProgress
 * @returns {Promise<Outcome>}
 */
export async function runJob(request, signal, onProgress) {
  try {
    const path = `/api/jobs/${(await send("/api/jobs", request)).id}`;
    for (let pause = 10; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      /** @type {Outcome} */
      const outcome = await (await call(path, signal.aborted ? { method: "DELETE" } : {})).json();
      if (outcome.state !== "running") return outcome;
      if (!signal.aborted) onProgress(outcome);
    }
  } catch (error) {
    return failure(error);
  }
}

/** For a menu; empty if the server is gone. @param {string} path */
function list(path) {
  return call(path).then(
    (response) => response.json(),
    () => [],
  );
}

/** @type {Promise<string[]>} */
export const SPECS = list("/api/specs");
/** @type {Promise<{name: string, unit: string}[]>} */
export const COLUMNS = list("/api/columns");
