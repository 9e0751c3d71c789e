// A desktop window publishes a game. A phone plays it from its page and enters its table, also after being offline, and
// the two meet in a quick match. run.js starts it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { LAUNCH } from "../test/chromium.js";
import { Fingers } from "../test/fingers.js";
import { Player } from "../test/player.js";
import { serve } from "../test/server.js";
import { ADDRESS, BUILT, HOME, makeNetwork, openWindow, shoot, xdotool } from "./desktop.js";

const SERVER = `http://${ADDRESS}:7878/`;
const SETTINGS = `game = { rules = "modern", pieces = "pieces/Farm.txt", mode = "sprint", goal = 3 }
together.name = "小明"
`;
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true, locale: "en-GB" };

/** @param {string} path @returns {Promise<any>} */
const get = async (path) => (await fetch(new URL(path, SERVER), { headers: { Accept: "application/json" } })).json();

test("a desktop and a phone share a gallery, a table and a ranked match", { timeout: 600_000 }, async (t) => {
  await makeNetwork();
  const flags = ["--listen", `${ADDRESS}:7878`, "--grace", "0", "--database", `sqlite:${join(HOME, "club.sqlite")}`, "--site", join(BUILT, "site")];
  const server = spawn(join(BUILT, "debug", "blockfall-server"), flags, { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  await once(server.stdout, "data");
  const browser = await chromium.launch(LAUNCH);
  t.after(() => browser.close());
  const page = await browser.newPage(PHONE);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  const [phone, fingers] = [new Player(page), await Fingers.on(page)];
  const home = join(HOME, "member");
  await openWindow(t, home, SETTINGS, "block Plank\n1111111111\n");

  // Share, its last button, and Join, which asks for the address.
  await xdotool(`key --delay 100 ${"Down ".repeat(9)}Return Down Down Down Down Return Return`);
  await xdotool(`type --delay 50 ${ADDRESS}`);
  await xdotool("key Return");
  await phone.until("joining", async () => readFileSync(join(home, "settings.toml"), "utf8").includes(SERVER));
  await xdotool("key Return");
  const games = async () => (await get("games")).games;
  await phone.until("the game", async () => (await games()).length > 0);
  const [game] = await games();
  assert.deepEqual([game.title, game.author], ["Farm", "小明"]);
  assert.equal(statSync(join(home, "community", "player.key")).mode & 0o077, 0);

  const sprint = () =>
    phone.expect("Play again", async () => {
      if (await phone.sees("Paused")) await phone.tap("Resume");
      await fingers.swipe({ x: 30, y: 200 }, { x: 30, y: 420 }, 60, 150);
    });
  /** Taps until the text has gone, since a result ignores taps at first. @param {string} words */
  async function dismiss(words) {
    await phone.expect(words);
    await phone.until(`the end of “${words}”`, async () => !(await phone.sees(words)), async () => {
      const found = (await phone.shown()).find(({ text }) => text.includes(words));
      if (found) await fingers.tap(found);
      await sleep(500);
    });
  }
  await page.goto(game.url);
  await page.getByRole("link", { name: "Play", exact: true }).tap();
  await page.waitForURL(({ pathname }) => pathname === "/");
  await phone.expect("Lines left");
  await sprint();
  await dismiss("Enter it on");
  await shoot(phone, "community-join");
  await phone.tap("Join");
  await phone.control("Your name", "textbox").fill("Phone");
  await phone.tap("OK");
  await phone.expect(`Rank 1 on ${ADDRESS}`);
  await shoot(phone, "community-result");

  await page.context().setOffline(true);
  await dismiss("Play again");
  await sprint();
  await phone.expect("Not sent");
  const sent = page.waitForResponse((response) => response.url().endsWith("api/entries") && response.request().method() === "POST");
  await page.context().setOffline(false);
  await page.reload();
  assert.equal((await sent).status(), 200);

  await phone.tap("Community");
  await phone.tap("Gallery");
  await phone.expect("By 小明");
  await shoot(phone, "community-gallery");
  await phone.tap("Quick match");
  await phone.expect("Meanwhile");
  // Back to the top of the title's menu, and on to Community and Quick match.
  await xdotool("key --delay 100 Escape Escape Escape Down Down Down Down Return Up Return");
  await phone.expect("★0 小明");
  await shoot(phone, "community-match");
  await phone.expect("You win", () => xdotool("key space"));
  await dismiss("Go on");
  await phone.expect("Won 1 of 1");
  await shoot(phone, "community-rating");

  await page.goto(game.table);
  await page.getByRole("link", { name: "Replay", exact: true }).tap();
  await page.waitForURL(({ pathname }) => pathname === "/");
  await page.getByRole("slider", { name: "Time" }).waitFor();

  // The game on another site reaches the server too.
  const elsewhere = await serve();
  t.after(() => elsewhere.stop());
  const other = new Player(await browser.newPage(PHONE));
  await other.page.goto(elsewhere.address);
  await other.tap("Community");
  await other.tap("SERVER");
  await other.control(/address/, "textbox").fill(ADDRESS);
  await other.tap("OK");
  await other.tap("Join");
  await other.control("Your name", "textbox").fill("Other");
  await other.tap("OK");
  await other.tap("Farm");
  await other.expect("Phone");
  assert.deepEqual(errors, []);
});
