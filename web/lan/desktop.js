// A network in this test's own namespace, and the desktop game's window on it.

import assert from "node:assert/strict";
import { execFile, execSync, spawn } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

import { ROOT } from "../test/server.js";

export const BUILT = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const PROGRAM = join(BUILT, "debug", "blockfall");
export const HOME = String(process.env.BLOCKFALL_HOME);
/** A browser trusts loopback, which would hide what a page over plain HTTP lacks. */
export const ADDRESS = "10.7.0.1";

export const run = promisify(execFile);
/** @param {string} words */
export const xdotool = (words) => run("xdotool", words.split(" "));

export async function makeNetwork() {
  assert.deepEqual(networkInterfaces(), {}, "this must run in a new network namespace");
  execSync(`ip link set lo up && ip link add wlan0 type veth peer name air0 && ip address add ${ADDRESS}/24 dev wlan0 &&
    ip link set air0 addrgenmode none up && ip link set wlan0 addrgenmode none up`);
  // Chromium drops its requests when the network changes, as when a link comes up or gets an IPv6 address.
  while (String(execSync("ip link")).match(/state UP/g)?.length !== 2) await sleep(50);
}

/** The desktop's screen, from the X server's own file. Each pixel is blue, green, red and a spare byte. */
export function screen() {
  const dump = readFileSync(join(HOME, "Xvfb_screen0"));
  const [header, width, height, colors] = [0, 4, 5, 19].map((field) => dump.readUInt32BE(4 * field));
  return { pixels: new Uint8ClampedArray(dump.subarray(header + 12 * colors)), width, height };
}

/**
 * Opens the window at the title, and gives it the keys.
 * @param {import("node:test").TestContext} t @param {string} home @param {string} settings @param {string} pieces
 * The set `pieces/Farm.txt`.
 */
export async function openWindow(t, home, settings, pieces) {
  mkdirSync(join(home, "pieces"), { recursive: true });
  writeFileSync(join(home, "pieces", "Farm.txt"), pieces);
  const quiet = 'language = "en"\nsound = { music = false, effects-volume = 0 }\ndisplay.presenter = "cpu"\n';
  writeFileSync(join(home, "settings.toml"), quiet + settings);
  const desktop = spawn(PROGRAM, { stdio: "inherit", env: { ...process.env, BLOCKFALL_HOME: home, WAYLAND_DISPLAY: "" } });
  t.after(() => desktop.kill());
  while (!screen().pixels.some((byte) => byte > 0 && byte < 255)) await sleep(50, undefined, { signal: t.signal });
  await xdotool("search --sync --name ^Blockfall$ windowfocus --sync");
}

/** Keeps pictures of both screens, if `BLOCKFALL_SHOTS` names a folder. @param {import("../test/player.js").Player} phone @param {string} name */
export async function shoot(phone, name) {
  await phone.shoot(name);
  if (process.env.BLOCKFALL_SHOTS) writeFileSync(join(process.env.BLOCKFALL_SHOTS, `${name}.bgrx`), screen().pixels);
}
