/** Starts Pyodide from the files that the page downloaded, and hands each job to runner.py. */
import type { Files, Outcome, Progress, Request } from "../live/messages.ts";

type Answer = (request: string, send: (text: string) => void) => string;

const send: (message: { progress: Progress } | { outcome: Outcome }) => void = postMessage;
let answer: Answer | undefined;

addEventListener("message", async ({ data: { files, ...request } }: MessageEvent<Request>) => {
  try {
    answer ??= await start(files);
    send({ progress: { state: "running" } });
    const print = (text: string) => send({ progress: { state: "printed", text } });
    send({ outcome: JSON.parse(answer(JSON.stringify(request), print)) });
  } catch (error) {
    send({ outcome: answer ? { state: "crashed" } : { state: "unloaded", error: String(error) } });
  }
});

async function start(files: Files): Promise<Answer> {
  // Browsers insist on the media types of modules and WebAssembly, which many servers get wrong.
  // So Pyodide is served from memory, and never reaches for the network.
  const typed = (name: string, type: string) => new Blob([files[name]], { type });
  const module = (name: string) => import(URL.createObjectURL(typed(name, "text/javascript")));
  globalThis.fetch = (address) => {
    const name = String(address).split("/").pop()!;
    const found = name in files;
    return Promise.resolve(
      found ? new Response(typed(name, "application/wasm")) : Response.error(),
    );
  };
  // Pyodide would wait for ever in a browser that is too old for it.
  if (!WebAssembly.validate(await files["pyodide.asm.wasm"].arrayBuffer())) {
    throw new WebAssembly.CompileError("pyodide.asm.wasm");
  }

  const { loadPyodide }: typeof import("pyodide") = await module("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: new URL("../python/", import.meta.url).href,
    createPyodideModule: (await module("pyodide.asm.mjs")).default,
    stdin: () => null,
  });
  const wheel = Object.keys(files).find((name) => name.endsWith(".whl"))!;
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(await files[wheel].arrayBuffer(), "wheel", { extractDir });
  pyodide.FS.mkdir(`${extractDir}/snippets`);
  const sources: Record<string, string> = JSON.parse(await files["sources.json"].text());
  for (const [path, text] of Object.entries(sources)) {
    pyodide.FS.writeFile(`${extractDir}/${path}`, text);
  }
  return pyodide.pyimport("runner").answer;
}
