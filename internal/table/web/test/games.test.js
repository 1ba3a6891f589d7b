// Every built-in game, played by clicking on what the page offers.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, afterEach, before, describe, it } from "node:test";
import { PHONE, Rig, button, inChromium, playOn, sees, setUp, step } from "./harness.js";

const GAMES = readdirSync(new URL("../../../../specs", import.meta.url)).filter((file) => file.endsWith(".xml")).map((file) => file.slice(0, -4));
/** These are played to the end, and the others for a few moves. */
const SHORT = { "tic-tac-toe": {}, "connect-four": {}, "kuhn-poker": {}, "rock-paper-scissors": {}, aloft: {}, pig: { goal: "20" } };
const MOVES = 6;

describe("the built-in games", inChromium, () => {
  const rig = new Rig();
  before(() => rig.start());
  afterEach(() => rig.closePages());
  after(() => rig.stop());

  for (const game of GAMES) {
    it(`plays ${game} against bots, on a phone`, { timeout: 120_000 }, async () => {
      const { players } = await (await fetch(`${rig.address}api/games/${game}`)).json();
      const page = await rig.match(game, ["human", ...Array(players - 1).fill("Bot")], { options: SHORT[game], browser: PHONE });
      const made = await playOn(page, SHORT[game] ? Infinity : MOVES);
      if (SHORT[game]) assert.equal(await page.locator(".placings li").count(), players);
      assert.ok(made >= (SHORT[game] ? 1 : MOVES), `only ${made} moves were made`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    });
  }

  it("has Go in sight for every game", async () => {
    const page = await rig.open();
    for (const game of GAMES) {
      await page.goto(`${rig.address}#/new/${game}`);
      const { y, height } = await button(page, "Go!").boundingBox();
      assert.ok(y + height <= page.viewportSize().height, game);
    }
  });

  it("calls people by their names where a script says Seat 1", async () => {
    const page = await rig.open("#/new/rock-paper-scissors");
    const first = page.locator(".choice").first();
    await button(first, "Person").click();
    await first.getByLabel("Name for Seat 1").fill("$& Seat 2");
    await page.getByLabel("Wins").fill("2");
    await button(page.locator(".choice").last(), "Person").click();
    await page.getByLabel("Invite by link").last().check();
    await setUp(page, []);
    const friend = await rig.open(await page.getByLabel("Link for Seat 2").inputValue());
    const onlooker = await rig.open(await page.getByLabel("Link for spectators").inputValue());
    await sees(onlooker, "Waiting for $& Seat 2 and Seat 2…");
    for (const sign of ["Rock", "Rock"]) {
      await step(friend, () => button(friend, "Scissors").click());
      for (const other of [friend, onlooker]) await sees(other, "Waiting for $& Seat 2…");
      await step(friend, () => button(page, sign).click());
    }
    await onlooker.locator(".log li", { hasText: "$& Seat 2 takes the throw." }).nth(1).waitFor();
    assert.match(await friend.locator(".placings").textContent(), /score 2/);
  });

  it("keeps a secret each in two browsers, to the end", async () => {
    const first = await rig.match("bulls-and-cows", ["Person", "Friend"]);
    const second = await rig.open(await first.getByLabel("Link for Seat 2").inputValue(), PHONE);
    const onlooker = await rig.open(await first.getByLabel("Link for spectators").inputValue());
    const enter = async (page, verb, code) => {
      await button(page, verb).waitFor();
      for (const digit of code) await button(page, digit).click();
      await button(page, verb).click();
    };
    await enter(first, "Secret", "9071");
    await enter(second, "Secret", "3586");
    await enter(first, "Guess", "3568");
    await onlooker.getByRole("row", { name: "3568 2 2" }).waitFor();
    await button(second, "Guess").waitFor();
    const secrets = async (page) => (await page.locator("body").textContent()).match(/9071|3586/g)?.[0];
    assert.deepEqual(await Promise.all([first, second, onlooker].map(secrets)), ["9071", "3586", undefined]);
    assert.doesNotMatch(await first.locator("body").textContent(), /3586/);
    assert.doesNotMatch(await second.locator("body").textContent(), /9071/);
    await enter(second, "Guess", "9071");
    for (const page of [first, second, onlooker]) await sees(page, "Seat 2 wins!");
  });

  it("covers the table while one screen passes between people with secrets", async () => {
    const page = await rig.match("kuhn-poker", ["Person", "Person"]);
    const faces = () => page.locator(".is-card:not(.back)").allTextContents();
    await button(page, "I am Seat 1").click();
    await button(page, "Check").waitFor();
    const first = await faces();
    await step(page, () => button(page, "Check").click());
    assert.ok(await page.locator(".game").isHidden());
    await button(page, "I am Seat 2").click();
    await button(page, "Bet").waitFor();
    assert.deepEqual([first.length, (await faces()).length], [1, 1]);
    assert.notDeepEqual(await faces(), first);
  });
});
