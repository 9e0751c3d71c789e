// Runs each test here, or those named, in a network namespace of its own, so that nothing reaches the machine's networks. It needs Linux,
// root or user namespaces, xvfb, xdotool, iproute2, openssl, the site, and debug builds of the game and the server.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const folder = await mkdtemp(join(tmpdir(), "blockfall-"));
// In the namespace, an X server could not tell which displays are taken.
const screen = ["-displayfd", "1", "-noreset", "-nocursor", "-screen", "0", "1280x800x24", "-fbdir", folder];
const xvfb = spawn("Xvfb", screen, { stdio: ["ignore", "pipe", "ignore"] });
try {
  const [display] = await once(xvfb.stdout, "data", { signal: AbortSignal.timeout(120_000) });
  const env = { ...process.env, DISPLAY: `:${String(display).trim()}`, BLOCKFALL_HOME: folder };
  const namespace = process.getuid?.() === 0 ? ["--net"] : ["--net", "--map-root-user"];
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : ["match.js", "community.js", "secure.js"]) {
    const script = fileURLToPath(new URL(name, import.meta.url));
    const [code] = await once(spawn("unshare", [...namespace, process.execPath, script], { env, stdio: "inherit" }), "exit");
    if (code !== 0) process.exitCode = 1;
  }
} finally {
  xvfb.kill();
  await rm(folder, { recursive: true, force: true });
}
