// A desktop window hosts a room. A phone scans its QR code, a bot joins, and all three play a match. run.js starts it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import jsqr from "jsqr";
import { chromium } from "playwright-core";

import { LAUNCH } from "../test/chromium.js";
import { Fingers } from "../test/fingers.js";
import { Player } from "../test/player.js";
import { ADDRESS, HOME, PROGRAM, makeNetwork, openWindow, run, screen, shoot, xdotool } from "./desktop.js";

const SETTINGS = `game = { rules = "modern", pieces = "pieces/Farm.txt" }
versus.first-to = 1
together.name = "小明"
`;
const PIECES = "block Cross\n010 111 010\nblock Cup\n101 111\n11 10 11\n111 101\n11 01 11\n";

function keptReplays() {
  const names = readdirSync(HOME, { recursive: true, encoding: "utf8" });
  return names.filter((name) => /^replays.*\.bfr$/.test(name)).map((name) => readFileSync(join(HOME, name)));
}

test("a desktop, a phone and a bot play the host's pieces, and agree on the places", { timeout: 600_000 }, async (t) => {
  await makeNetwork();
  const browser = await chromium.launch(LAUNCH);
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true, locale: "en-GB" });
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  const [phone, fingers] = [new Player(page), await Fingers.on(page)];
  await openWindow(t, HOME, SETTINGS, PIECES);

  // Past the Journey and the daily challenge to Together, and then Host.
  await xdotool("key --delay 100 Down Down Down Return Return");
  let link = "";
  await phone.until("the QR code", async () => {
    const { pixels, width, height } = screen();
    return (link = jsqr(pixels, width, height, { inversionAttempts: "dontInvert" })?.data ?? "");
  });
  assert.match(link, new RegExp(`^http://${ADDRESS}:7878/#room=\\w{20}$`));

  await page.goto(link);
  await phone.expect("Farm · Modern");
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await phone.tap("I'm ready");
  const record = join(HOME, "bot.bfr");
  const bot = run(PROGRAM, ["join", link, "--bot", "1", "--name", "Robot", "--json", "--record", record]);
  t.after(() => bot.child.kill());
  await phone.expect("Robot");
  await shoot(phone, "lan-room");
  // Space starts the match in the room, and then drops pieces.
  await phone.until("the match", () => phone.sees("In turn"), async () => {
    const shown = await phone.shown();
    // On a machine so busy that the connection is lost, the phone has to get ready again.
    const unready = shown.find(({ text }) => text === "I'm ready");
    if (unready) await fingers.tap(unready);
    else if (shown.filter(({ text }) => text === "Ready").length >= 2) await xdotool("key space");
  });

  await page.reload();
  // A reload that takes over 30 seconds loses the round.
  await phone.until("the same seat", async () => (await phone.sees("In turn")) || (await phone.sees("3rd")));
  await shoot(phone, "lan-match");
  await phone.until("the end", async () => bot.child.exitCode !== null, async () => {
    await fingers.swipe({ x: 150, y: 200 }, { x: 150, y: 420 }, 60);
    await xdotool("key space");
  });

  /** @type {{ places: string[], players: { pieces: number }[] }} */
  const { places, players } = JSON.parse((await bot).stdout);
  assert.deepEqual([...places].sort(), ["Player", "Robot", "小明"]);
  assert.ok(players[places.indexOf("Player")].pieces > 0);
  await phone.expect("Watch replay");
  await shoot(phone, "lan-results");
  const texts = (await phone.shown()).map(({ text }) => text);
  // Below that caption, the graph's key names the players again.
  assert.deepEqual(texts.slice(0, texts.indexOf("STACK HEIGHT")).filter((text) => places.includes(text)), places);
  await phone.until("the desktop's replay", async () => keptReplays().length > 0);
  assert.deepEqual(keptReplays(), [readFileSync(record)]);
  assert.deepEqual(errors, []);
});
