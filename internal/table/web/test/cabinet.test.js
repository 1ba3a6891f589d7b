// The pictures of cabinets, worked by mouse, touch and keys.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { PHONE, Rig, button, inChromium, sees, step } from "./harness.js";

const device = (page, name, state = "") => page.locator(`[data-name="${name}"]${state}`).first();
const live = (page, name) => device(page, name, "[data-live]");
const logged = (page, text) => page.locator(".log li", { hasText: text }).first().waitFor();

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

describe("a cabinet", inChromium, () => {
  const rig = new Rig();
  before(() => rig.start());
  afterEach(() => rig.closePages());
  after(() => rig.stop());

  it("plays a whole turn of 4wheels by mouse, and the next by keys", async () => {
    const page = await rig.match("4wheels", ["Person", "Person"]);
    await step(page, () => live(page, "power N").click());
    assert.equal(await page.locator(".prompt button").count(), 0);
    await device(page, "power E").click();
    await page.getByText("Set power E to off.").waitFor();
    await device(page, "NE", ":not([data-active])").waitFor();
    await device(page, "SE", "[data-active]").waitFor();
    await device(page, "power E", "[data-active]").click();
    await page.locator(".remark:empty").waitFor({ state: "attached" });
    await live(page, "direction E").click();
    await live(page, "left button").click();

    const knob = await centreOf(button(page, "stick"));
    await page.mouse.move(knob.x, knob.y);
    await page.mouse.down();
    await page.mouse.move(knob.x, knob.y - 50, { steps: 3 });
    await logged(page, "steer N");
    assert.match(await device(page, "countdown").textContent(), /^[1-5]$/);
    await page.mouse.up();
    const card = page.locator(".is-card[data-live]").first();
    await card.waitFor();
    const notches = await page.locator(".log li", { hasText: /steer N$/ }).count();
    assert.equal(await page.locator(".log li", { hasText: "steer" }).count(), 10);
    await page.waitForFunction((turns) => Math.abs(parseFloat(document.querySelector('[data-name="disc N"] > .body').style.rotate) - turns) < 0.002, notches / 16);
    assert.equal(await page.locator(".is-card").first().textContent(), `${["10", "J", "Q", "K", "A", "7", "8", "9"][notches % 8]}♥\uFE0E`);
    await card.click();
    await page.locator('[data-device="led"][data-active]').waitFor();
    await live(page, "stick press").click();
    await logged(page, "Seat 1 takes");

    for (const name of ["power E", "direction W"]) await step(page, () => live(page, name).press("Enter"));
    await live(page, "right button").press("Space");
    await live(page, "stick").waitFor();
    for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.down(key);
    await logged(page, "Seat 2 steer SE");
    for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.up(key);
    await card.waitFor();
    const way = (await card.getAttribute("aria-label")).split(" ")[1];
    await page.keyboard.press({ NE: "PageUp", SE: "PageDown", SW: "End", NW: "Home" }[way]);
    await live(page, "stick press").waitFor();
    await page.keyboard.press("Enter");
    await logged(page, "Seat 2 takes");
  });

  it("follows a finger over the joystick", async () => {
    const page = await rig.match("4wheels", ["Person", "Bot"], { browser: PHONE });
    for (const name of ["power W", "direction W", "right button"]) await step(page, () => live(page, name).tap());
    const screen = await page.context().newCDPSession(page);
    const touch = async (type, way) => screen.send("Input.dispatchTouchEvent", { type, touchPoints: way ? [await centreOf(button(page, `stick ${way}`))] : [] });
    await touch("touchStart", "W");
    await logged(page, /steer W$/);
    await touch("touchMove", "SW");
    await logged(page, "steer SW");
    await touch("touchEnd");
    await page.locator('[data-device="joystick"][data-active]').waitFor({ state: "detached" });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  });

  it("plays tic-tac-toe on buttons and LEDs", async () => {
    const page = await rig.match("cabinet/tic-tac-toe", ["Person", "Person"]);
    await page.locator(".remark:empty").waitFor({ state: "attached" });
    for (const name of ["a1", "a2", "b2", "b1", "c3"]) await step(page, () => live(page, name).click());
    await sees(page, "Seat 1 wins!");
    await device(page, "X c3", "[data-active]").waitFor();
    const lit = await page.locator('[data-device="led"][data-active]').evaluateAll((all) => all.map((led) => led.dataset.name));
    assert.deepEqual(lit.sort(), ["O a2", "O b1", "X a1", "X b2", "X c3"]);
  });
});
