// Civilization's setup, controls, map and charts.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { Rig, button, inChromium, sees, step, versionOf } from "./harness.js";

const legend = (page, title) => page.locator(".chart", { hasText: title }).locator(".legend span").allTextContents();

describe("Civilization", inChromium, () => {
  const rig = new Rig();
  before(() => rig.start(["civilization"]));
  afterEach(() => rig.closePages());
  after(() => rig.stop());

  it("opens on its setup screen, starts with bots, and obeys pace, pause and lifespan", async () => {
    const page = await rig.open();
    await page.getByText("14 more seats").waitFor();
    await page.getByLabel("Size", { exact: true }).fill("8");
    await button(page, "Go!").click();
    const slider = page.getByRole("slider", { name: "bots" });
    assert.deepEqual(await slider.evaluate(({ min, max }) => [min, max]), ["0", "10000"]);
    assert.equal(await page.getByLabel(/^[a-z]\d+: /).count(), 64);
    await slider.fill("10000");
    await page.getByText("10.0 s").waitFor();
    await button(page, "Pause").click();
    await button(page, "Resume").waitFor();
    const paused = await versionOf(page);
    await slider.fill("0");
    await page.getByLabel("Lifespan").fill("1");
    await page.keyboard.press("Enter");
    await page.locator(".log li", { hasText: "The host set lifespan to 1." }).waitFor();
    assert.equal(await versionOf(page), paused + 1);
    await button(page, "Resume").click();
    await page.locator(".log li", { hasText: /After (15|30|45|60) years, .* dies of age/ }).first().waitFor();
    await page.locator(".chart polyline").first().waitFor({ state: "attached" });
  });

  it("takes orders on the map, charts them, and drops the figures of a turn that is undone", async () => {
    const page = await rig.match("civilization", ["Person", "Bot"], { options: { size: "4", civilisations: "1" } });
    await sees(page, "Year 0: expand");
    await step(page, () => page.locator(".board .legal").first().click());
    await step(page, () => button(page, "Done").click());
    await sees(page, "Year 15");
    // 5 gold at the start, 1 from the fortress, and 1 for the cell.
    assert.deepEqual([await legend(page, "Cells"), await legend(page, "Gold")], [["A: 2"], ["A: 5"]]);
    await step(page, () => button(page, "Undo").click());
    assert.deepEqual(await legend(page, "Cells"), []);
  });
});
