import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const BINARY = process.env.QIYUAN_BIN ?? "target/debug/qiyuan";

/** Starts a server of the test's own, on loopback. */
export async function startServer({ listen = "127.0.0.1:0", database = "memory", flags = [] } = {}) {
  const options = ["--listen", listen, "--database", database, "--ai-workers", "1", ...flags];
  const child = spawn(BINARY, options, { stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited.then(() => [])]);
  if (!line) throw new Error(`the server did not start:\n${log}`);
  const url = line.replace("listening on ", "");
  return {
    url,
    async stop(signal = "SIGKILL") {
      child.kill(signal);
      await exited;
    },
    /** A GET, or a POST if there is a body. */
    async api(path, body, token) {
      const headers = token ? { Authorization: `Bearer ${token}` } : {};
      const response = await fetch(`${url}/v1${path}`, {
        method: body ? "POST" : "GET",
        headers,
        body: JSON.stringify(body),
      });
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return response.json();
    },
  };
}
