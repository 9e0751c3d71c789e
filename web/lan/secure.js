// A page that comes through an HTTPS proxy, under a path, plays a race on the server behind it. run.js starts it.

import assert from "node:assert/strict";
import { execFile, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { createServer } from "node:tls";
import { promisify } from "node:util";

import { chromium } from "playwright-core";

import { LAUNCH } from "../test/chromium.js";
import { Player } from "../test/player.js";
import { BUILT, HOME } from "./desktop.js";

const [INSIDE, OUTSIDE] = ["http://127.0.0.1:7878/club", "https://127.0.0.1/club"];

/** @param {string} words */
const blockfall = (words) => promisify(execFile)(join(BUILT, "debug", "blockfall"), words.split(" "));

function startProxy() {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=proxy -keyout key.pem -out cert.pem";
  execSync(`openssl ${request}`, { cwd: HOME, stdio: "ignore" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(HOME, name)));
  return createServer({ key, cert }, (outside) => {
    const inside = connect(7878, "127.0.0.1");
    for (const [from, to] of [[outside, inside], [inside, outside]]) from.on("error", () => to.destroy()).pipe(to);
  }).listen(443, "127.0.0.1");
}

test("a page behind an HTTPS proxy joins a room over a secure socket", { timeout: 300_000 }, async (t) => {
  execSync("ip link set lo up");
  const flags = ["--public-url", OUTSIDE, "--grace", "0", "--database", `sqlite:${join(HOME, "secure.sqlite")}`, "--site", join(BUILT, "site")];
  const server = spawn(join(BUILT, "debug", "blockfall-server"), flags, { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  await once(server.stdout, "data");
  const proxy = startProxy();
  t.after(() => proxy.close());
  const browser = await chromium.launch(LAUNCH);
  t.after(() => browser.close());
  const page = await browser.newPage({ ignoreHTTPSErrors: true, serviceWorkers: "block", locale: "en-GB" });
  /** @type {Set<string>} */
  const sockets = new Set();
  page.on("websocket", (socket) => sockets.add(socket.url()));

  const link = (await blockfall(`room create ${INSIDE} --rules modern --mode sprint --goal 2 --players 2 --wins 1`)).stdout.trim();
  await page.goto(OUTSIDE + link.slice(INSIDE.length));
  const player = new Player(page);
  await player.click("I'm ready");
  const { places } = JSON.parse((await blockfall(`join ${link} --bot 5 --name Robot --json`)).stdout);
  assert.deepEqual(places, ["Robot", "Player"]);
  await player.expect("Watch replay");
  assert.deepEqual([...sockets], [`wss://127.0.0.1/club/ws?node=${link.split("#room=")[1]?.[0]}`]);
});
