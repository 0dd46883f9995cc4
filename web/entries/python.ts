/** The page's one Python, in a worker. It is loaded by the first Run. */
import { download } from "../live/download.ts";
import type { Outcome, Progress, Request } from "../live/messages.ts";

const REUSABLE = ["done", "raised", "right", "wrong", "unchecked"];

let worker: Worker | undefined;
let stopJob: (() => void) | undefined;

/** Does a job. One that is still running is stopped first, so that nothing waits on a loop. */
export function run(
  request: Omit<Request, "files">,
  follow: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<Outcome> {
  if (signal.aborted) return Promise.resolve({ state: "stopped" });
  stopJob?.();
  const over = new AbortController();
  return new Promise((resolve) => {
    const finish = (outcome: Outcome) => {
      if (over.signal.aborted) return;
      over.abort();
      stopJob = undefined;
      if (outcome.spoiled || !REUSABLE.includes(outcome.state)) restart();
      resolve(outcome);
    };
    const tell = (progress: Progress) => over.signal.aborted || follow(progress);
    const untilOver = { signal: over.signal };
    stopJob = () => finish({ state: "stopped" });
    signal.addEventListener("abort", stopJob, untilOver);

    download((loaded, total) => tell({ state: "downloading", loaded, total }), over.signal)
      .then((files) => {
        over.signal.throwIfAborted();
        let failure: Outcome["state"] = "unloaded";
        tell({ state: "starting" });
        worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
        worker.addEventListener("error", () => finish({ state: failure }), untilOver);
        worker.addEventListener("message", ({ data }) => {
          if (data.outcome) return finish(data.outcome);
          failure = "crashed";
          tell(data.progress);
        }, untilOver);
        worker.postMessage({ ...request, files });
      })
      .catch((error) => finish({ state: "unloaded", error: String(error) }));
  });
}

/** Ends Python, whatever it is doing. The next job starts a new one. */
export function restart(): void {
  stopJob?.();
  worker?.terminate();
  worker = undefined;
}
