// The setup screen, the game screen and the admin commands of madn.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { PHONE, Rig, button, inChromium, playOn, sees, setUp, step, versionOf } from "./harness.js";

const [RED, BLUE] = ["rgb(213, 52, 47)", "rgb(38, 104, 216)"];
const PEOPLE = ["Person", "Person", "Person", "Person"];

const background = (locator) => locator.evaluate((element) => getComputedStyle(element).backgroundColor);
const field = (page) => page.getByLabel("Admin command");
const ids = (page) => page.locator(".is-disc text").allTextContents();
const enabled = (page) => page.locator("button.thing:enabled").allTextContents();
const placings = (page) => page.getByRole("list", { name: "Placings" }).locator("b").allTextContents();

async function type(page, text) {
  await field(page).fill(text);
  await field(page).press("Enter");
}

async function command(page, ...lines) {
  for (const line of lines) await step(page, () => type(page, line));
}

async function refused(page, line, reason) {
  const [version, last] = [await versionOf(page), await page.locator("#notice").textContent()];
  await type(page, line);
  await page.waitForFunction((old) => ![old, ""].includes(document.getElementById("notice").textContent), last);
  assert.match(await page.locator("#notice").textContent(), reason);
  assert.equal(await versionOf(page), version);
}

/** Which of red, green and blue is strongest in the page's background. */
async function tint(page) {
  const channels = (await background(page.locator("body"))).match(/[\d.]+/g).map(Number);
  return ["red", "green", "blue"][channels.indexOf(Math.max(...channels))];
}

describe("Mensch ärgere dich nicht", inChromium, () => {
  const rig = new Rig();
  before(() => rig.start());
  afterEach(() => rig.closePages());
  after(() => rig.stop());

  it("is set up with Person or Bot for each colour, and Go", async () => {
    const page = await rig.open();
    await page.getByRole("link", { name: "Mensch ärgere dich nicht" }).click();
    const [red, blue] = ["Red", "Blue"].map((name) => page.getByRole("group", { name }));
    await button(red, "Person").click();
    await button(blue, "Bot").click();
    assert.deepEqual([await background(button(red, "Person")), await background(button(blue, "Bot"))], [RED, BLUE]);
    assert.ok(await button(red, "Bot").isDisabled());
    assert.ok(await button(blue, "Person").isDisabled());
    assert.ok(await button(page, "Go!").isDisabled());
    await button(red, "Person").click();
    await button(blue, "Bot").click();
    assert.notEqual(await background(button(red, "Person")), RED);
    await setUp(page, ["Person", "Bot", "Bot", "Bot"]);
    await sees(page, "Red, roll");
    assert.ok(await field(page).isHidden());

    const slider = page.getByRole("slider", { name: "bots" });
    assert.deepEqual(await slider.evaluate(({ min, max, value, disabled }) => [min, max, value, disabled]), ["10", "1010", "500", false]);
    await slider.fill("10");
    await button(page, "Pause").click();
    await button(page, "Resume").waitFor();
    await page.reload();
    await button(page, "Resume").waitFor();
    assert.equal(await slider.inputValue(), "10");
  });

  it("shows the turn, the die and the movable pieces, and takes admin commands", async () => {
    const page = await rig.match("madn", PEOPLE, { options: { admin: "true" } });
    assert.ok(await page.getByRole("slider", { name: "bots" }).isDisabled());
    assert.equal(await tint(page), "red");
    await refused(page, "MOVE 0 5", /MOVE/);
    await refused(page, "NEXT_PLAYER", /NEXT_PLAYER/);
    await refused(page, "dice 7", /1 to 6/);
    await refused(page, "fly", /DICE/);
    await command(page, "  dIcE   5 ");
    assert.equal(await page.locator(".pip").count(), 5);
    await sees(page, "Blue, roll");
    assert.equal(await tint(page), "blue");

    await button(page, "Dice").hover();
    await page.mouse.down();
    assert.equal(await background(button(page, "Dice")), BLUE);
    await step(page, () => page.mouse.up());
    assert.equal(await page.locator(".log li").last().textContent(), `Blue rolls a ${await page.locator(".pip").count()}.`);

    await field(page).fill("skip_determine_beginner");
    await step(page, () => button(page, "Admin").click());
    assert.ok(await field(page).evaluate((input) => input === document.activeElement));
    await sees(page, "Red, roll a six");
    await refused(page, "SKIP_DETERMINE_BEGINNER", /SKIP/);
    await refused(page, "MOVE 0 60", /another colour/);
    assert.deepEqual([await ids(page), await enabled(page)], [[], ["Dice"]]);
    await command(page, "SHOW_ID");
    assert.deepEqual(await ids(page), ["0", "1", "2", "3"]);
    await command(page, "MOVE 1 5", "MOVE 3 20", "DICE 2");
    assert.deepEqual([await ids(page), await enabled(page)], [["1", "3"], ["1", "3"]]);
    assert.ok(await field(page).isDisabled());
    assert.ok(await button(page, "Admin").isDisabled());
    await step(page, () => button(page, "3").click());
    await page.getByLabel("Red's piece 3, on field 22").waitFor();
    await command(page, "MOVE 0 22");
    await page.getByLabel("Red's piece 3, on field 41").waitFor();
    await command(page, "DICE 6");
    await step(page, () => page.getByLabel("Blue's piece 2").click());
    await sees(page, "Blue, roll");
    await command(page, "NEXT_PLAYER");
    await sees(page, "Green, roll");
  });

  it("is played to the end in two browsers, and again with the settings kept", async () => {
    const host = await rig.open("#/new/madn");
    await host.getByLabel("Admin", { exact: true }).check();
    await setUp(host, ["Person", "Friend", "Person", "Bot"]);
    await host.getByRole("slider", { name: "bots" }).fill("10");
    const friend = await rig.open(await host.getByLabel("Link for Blue").inputValue(), PHONE);
    await sees(friend, "Red, roll");
    assert.deepEqual(await enabled(friend), []);
    assert.ok(await field(friend).isHidden());

    // Each person gets three pieces home and the last one close, so that the rest is short.
    await command(host, "SKIP_DETERMINE_BEGINNER");
    for (const [goal, last] of [[56, 38], [60, 8], [64, 18]]) {
      await command(host, `MOVE 0 ${goal + 3}`, `MOVE 1 ${goal + 2}`, `MOVE 2 ${goal + 1}`, `MOVE 3 ${last}`, "NEXT_PLAYER");
    }
    const moves = await Promise.all([playOn(host), playOn(friend)]);
    assert.ok(moves.every((made) => made >= 2));
    const finishers = (await host.locator(".log li", { hasText: "finishes" }).allTextContents()).map((line) => line.split(" ")[0]);
    assert.equal(finishers.length, 3);
    assert.deepEqual((await placings(host)).slice(0, 3), finishers);
    assert.deepEqual(await placings(friend), await placings(host));
    assert.doesNotMatch(await host.locator(".placings").textContent(), /score/);

    await host.getByRole("link", { name: "Play again?" }).click();
    await button(host, "Go!").waitFor();
    assert.deepEqual(await host.locator('.choice [aria-pressed="true"]').allTextContents(), ["Person", "Person", "Person", "Bot"]);
    assert.ok(await host.getByLabel("Admin", { exact: true }).isChecked());
    await button(host, "Go!").click();
    await friend.getByRole("link", { name: "Join the next match" }).click();
    await sees(friend, "Red, roll to see who begins");
    assert.equal(await host.getByRole("slider", { name: "bots" }).inputValue(), "10");
  });
});
