// The looks of Rithmomachia, Machi Koro, hearts and the small games.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { PHONE, Rig, button, inChromium, playOn, sees, step } from "./harness.js";

const PINK = "rgb(240, 86, 159)";

const example = (name) => fileURLToPath(new URL(`../../../../examples/${name}.xml`, import.meta.url));
const thing = (page, name) => page.locator(".stage").getByLabel(name);
const paint = (locator, property) => locator.evaluateAll((all, name) => all.map((element) => getComputedStyle(element.querySelector(".figure"))[name]), property);
const shown = (page, shape) => page.locator(`.is-${shape}:not(.away)`);
const log = (page) => page.locator(".log li").allTextContents();

async function centre(locator) {
  const { x, y, width, height } = await locator.locator(".figure").first().boundingBox();
  return [x + width / 2, y + height / 2].map(Math.round);
}

describe("the games' looks", inChromium, () => {
  const rig = new Rig();
  before(() => rig.start(["othello", "oware"].map(example)));
  afterEach(() => rig.closePages());
  after(() => rig.stop());

  for (const [window, browser] of Object.entries({ wide: {}, tall: PHONE })) {
    it(`shows Rithmomachia's aims and captures in a ${window} window`, async () => {
      const page = await rig.match("rithmomachia", ["Person", "Person"], { browser });
      const { width, height } = await page.locator(".board > svg").boundingBox();
      assert.equal(width > height, window === "wide");
      assert.deepEqual(await page.locator(".part", { hasText: "White's pyramid of 91" }).locator(".thing").allTextContents(), ["1", "4", "9", "16", "25", "36"]);

      // 72 and 12 face each other across 6 empty cells.
      assert.equal(await shown(page, "arrow").count(), 0);
      await thing(page, /^Black's triangle 12 on b5/).click();
      assert.deepEqual(await paint(shown(page, "ring"), "stroke"), [PINK]);
      assert.deepEqual(await paint(shown(page, "arrow"), "stroke"), [PINK, PINK]);
      const [ring, attacker] = [await centre(shown(page, "ring")), await centre(thing(page, /^White's triangle 72 on b12/))];
      assert.ok(Math.hypot(ring[0] - attacker[0], ring[1] - attacker[1]) < 6, `the ring is at ${ring}, and the attacker at ${attacker}`);

      // 8 takes 5 across 3.
      await thing(page, /^White's circle 8 on c11/).click();
      assert.deepEqual(await page.locator(".board .legal").evaluateAll((all) => all.map((cell) => cell.ariaLabel)), ["b10", "d10"]);
      await step(page, () => button(page, "d10").click());
      assert.equal(await thing(page, /^Black's circle 5/).count(), 0);
      assert.deepEqual(await paint(thing(page, "Assault: circle 5"), "fill"), [PINK]);
      await page.locator(".instruction").click();
      assert.deepEqual(await paint(shown(page, "arrow"), "stroke"), [PINK]);
    });
  }

  it("turns the board with the window, in the middle of a move", async () => {
    const page = await rig.match("rithmomachia", ["Person", "Person"]);
    await thing(page, /^White's circle 8 on c11/).click();
    await page.setViewportSize(PHONE.viewport);
    await page.locator(".board.tall").waitFor();
    await step(page, () => button(page, "b10").click());
    await thing(page, /^White's circle 8 on b10/).waitFor();
  });

  it("plays Machi Koro from the market to the end", async () => {
    const page = await rig.match("machi-koro", ["Person", "Bot"]);
    const [market, town] = [page.locator(".part", { hasText: "Market" }), page.locator(".own .seat")];
    await step(page, () => button(page, "Roll").click());
    const purse = async () => Number(await page.locator(".middle .is-counter b").first().textContent());
    assert.ok(await purse() >= 3);
    assert.equal(await market.getByRole("button", { name: /^Mine/ }).count(), 0);
    await step(page, () => market.getByRole("button", { name: /^Ranch/ }).click());
    await town.getByLabel(/^Ranch/).waitFor();
    assert.match(await market.getByLabel(/^Ranch \(/).getAttribute("aria-label"), /[45] left/);
    await playOn(page);
    await sees(page, /wins?!/);
    const built = await Promise.all((await page.locator(".seat").all()).map((seat) => seat.getByLabel(", built").count()));
    assert.equal(Math.max(...built), 4);
  });

  it("plays a hand of hearts to the end", async () => {
    const page = await rig.match("hearts", ["Person", "Bot", "Bot", "Bot"], { options: { limit: "1" }, browser: PHONE });
    await sees(page, "Pass three cards to the left.");
    assert.equal(await playOn(page), 3 + 13);
    const cards = (await log(page)).flatMap((line) => line.match(/ plays? (\w+)$/)?.[1] ?? []);
    await thing(page, ` took ${cards.slice(-4).join(" ")}`).waitFor();
    const totals = await page.locator(".is-counter", { hasText: "total" }).locator("b").allTextContents();
    assert.ok([26, 78].includes(totals.reduce((sum, total) => sum + Number(total), 0)), `the totals are ${totals}`);
  });

  it("tells whoever has passed in hearts to wait", async () => {
    const page = await rig.match("hearts", ["Person", "Friend", "Bot", "Bot"]);
    await playOn(page, 3);
    await sees(page, "Three cards go to the left. Waiting for Seat 2…");
  });

  it("gives the marks of a black and a white seat an edge", async () => {
    const page = await rig.match("othello", ["Person", "Person"]);
    const margins = await page.locator(".face:is(.cross, .ring)").evaluateAll((faces) => faces.map((face) => {
      const [casing, figure] = [".casing", ".figure"].map((part) => parseFloat(getComputedStyle(face.querySelector(part)).strokeWidth));
      return casing - figure > 4;
    }));
    assert.deepEqual(margins, [true, true, true, true]);
  });

  it("sows the house of oware that is clicked, on either side", async () => {
    const page = await rig.match("oware", ["Person", "Person"]);
    for (const house of ["South's house 1", "North's house 1"]) {
      await step(page, () => button(page, `${house}: 4`).click());
      await thing(page, `${house}: 0`).waitFor();
    }
    const [[south], [north]] = [await centre(thing(page, "South's house 6")), await centre(thing(page, "North's house 1"))];
    assert.equal(north, south);
  });

  it("shows pig's die", async () => {
    const page = await rig.match("pig", ["Person", "Person"]);
    await step(page, () => button(page, "Roll").click());
    assert.equal((await log(page)).at(-1), `The die shows ${await page.locator(".is-die .pip").count()}.`);
  });

  it("calls aloft's weather on a balloon", async () => {
    const page = await rig.match("aloft", ["Person", "Friend"]);
    await page.getByRole("button", { name: /^rain/ }).click();
    await step(page, () => button(page, "Seat 2, at height 20").click());
    await sees(page, "Seat 1 calls rain on Seat 2.");
  });
});
