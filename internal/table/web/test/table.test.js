// What the table does for any game: keys, undo, replays, reconnecting, looks and reloading.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { Rig, button, inChromium, sees, setUp, step } from "./harness.js";

const MARKUP = "<img src=x><b>hi</b>";
const SPEC = `<round maxOccurs="unbounded">
  <turn>
    <action type="hop"/>
    <action type="bid"/>
    <test type="done"/>
  </turn>
</round>`;
const script = (instruction) => `
local S = state { board = grid(3, 1, owner()), bids = int(0) }
local bonus = option("bonus", { default = 1, min = 1, max = 9, live = true })
local bid = statistic("bids", { "seat", "amount" }, { quiet = true })
setup(function() S.board = { 1, 0, 2 } end)
action("hop", {
  args = { cell(S.board), cell(S.board) },
  moves = function(seat) offer(S.board:find(seat), S.board:find(0)) end,
  apply = function(seat, from, to) S.board[from], S.board[to] = 0, seat say("A leap! ${MARKUP}") end,
})
action("bid", { args = { range(1, 5000) }, apply = function(seat, n) S.bids = S.bids + 1 bid(seat, n * bonus()) end })
test("done", function() return S.bids == 9 end)
query("bids", { answer = function() show_text("%d so far", S.bids) end })
look(function()
  draw_page { instruction = "${instruction}", log_colours = { leap = "purple" } }
  draw_board { width = 3, height = 1 }
  for at, seat in ipairs(S.board) do
    draw("square", { x = at, y = 1, pick = { S.board, at }, hint = "field " .. at })
    if seat ~= 0 then
      draw("disc", { id = seat, x = at, y = 1, size = 0.8, colour = seat, pick = { S.board, at }, hint = "frog " .. seat })
      draw("star", { x = at, y = 0.7, size = 0.3, with = seat })
    end
  end
  draw_chart { statistic = "bids", y = "amount", by = "seat" }
end)`;
const LAMP = `local S = state { on = bool() }
action("hop", { apply = function() S.on = true end }) action("bid", {}) test("done", function() return true end)
device("lever", "switch") device("knob", "button") device("lamp", "led")
trigger { device = "lever", reading = "on", play = { "hop" } }
trigger { device = "knob", play = { "bid" } }
outputs(function() set_led("lamp", S.on) end)
look(function() draw_row() for _, name in ipairs { "lever", "knob", "lamp" } do draw("circle", { device = name }) end end)`;

const MANY = `local S = state { done = bool() }
action("hop", {
  args = { range(1, 100), range(1, 5000) },
  moves = function() for n = 1, 2500 do offer(7, 2 * n) end offer(9, 11) offer(9, 13) end,
})
action("bid", { auto = true }) test("done", function() return S.done end)`;

describe("the table", inChromium, () => {
  const rig = new Rig();
  const save = (file, text) => writeFileSync(join(rig.folder, file), text);
  before(() => {
    Object.entries({ "frogs.xml": SPEC, "frogs.lua": script("Hop."), "lamp.xml": SPEC, "lamp.lua": LAMP, "many.xml": SPEC, "many.lua": MANY }).forEach((file) => save(...file));
    return rig.start(["frogs.xml", "lamp.xml", "many.xml"]);
  });
  afterEach(() => rig.closePages());
  after(() => rig.stop());

  it("takes moves by keyboard, undoes them, replays them and outlives its server", async () => {
    const page = await rig.match("tic-tac-toe", ["Person", "Person"]);
    const marks = () => page.locator(".is-cross, .is-ring").count();
    await button(page, "a1").focus();
    for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
    await step(page, () => page.keyboard.press("Enter"));
    await page.getByLabel("b2: X").waitFor();
    await step(page, () => page.keyboard.press("Space"));
    await page.getByLabel("a1: O").waitFor();
    await step(page, () => button(page, "Undo").click());
    assert.ok((await marks()) < 2);

    await button(page, "Replay").click();
    await button(page, "First step").click();
    await page.getByText("0 of 3").waitFor();
    assert.deepEqual([await marks(), await page.locator(".legal").count()], [0, 0]);
    await button(page, "Next step").click();
    await page.getByText("1 of 3").waitFor();
    assert.equal(await marks(), 1);
    await button(page, "Replay").click();

    const lines = await page.locator(".log li").count();
    await rig.kill();
    await page.getByText("Reconnecting").waitFor();
    await rig.serve();
    await page.getByText("Reconnecting").waitFor({ state: "hidden" });
    await step(page, () => button(page, "c3").click());
    assert.equal(await page.locator(".log li").count(), lines + 1);
  });

  it("follows a server that has lost moves, and keeps the link to a match that it cannot read", async () => {
    const page = await rig.match("tic-tac-toe", ["Person", "Person"]);
    const record = join(rig.folder, "matches", `${new URL(page.url()).hash.slice(1, 13)}.jsonl`);
    const restartWith = async (text) => {
      await rig.kill();
      writeFileSync(record, text);
      await rig.serve();
    };
    const backup = readFileSync(record);
    for (const cell of ["a1", "b1"]) await step(page, () => button(page, cell).click());
    await step(page, () => restartWith(backup));
    await step(page, () => button(page, "c3").click());
    assert.deepEqual(await page.locator(".log li").allTextContents(), ["Seat 1 place c3"]);

    await restartWith(`${backup}damage\n`);
    await page.getByRole("heading", { name: "This cannot be opened" }).waitFor();
    await page.locator(".sheet .button").click();
    await page.locator(".recent a").waitFor();
  });

  it("says that a wrong link is wrong", async () => {
    const page = await rig.open("#no-such-token");
    await page.getByRole("heading", { name: "This cannot be opened" }).waitFor();
  });

  it("plays a script's look, shows text as text, and reloads what is saved", async () => {
    const page = await rig.open("#/new/frogs");
    const first = page.locator(".choice").first();
    await button(first, "Person").click();
    await first.getByLabel("Name for Seat 1").fill(MARKUP);
    await button(page.locator(".choice").last(), "Person").click();
    await setUp(page, []);
    const lit = (text) => page.locator(".spec [aria-current]", { hasText: text }).waitFor();
    await lit("hop");
    assert.equal(await page.locator(".seat h2").first().textContent(), `${MARKUP}Seat 1`);
    await page.getByLabel("frog 2").hover();
    assert.equal(await page.locator(".is-star:visible").count(), 1);
    await page.getByLabel("frog 1").click();
    assert.deepEqual(await page.locator(".legal").evaluateAll((all) => all.map((thing) => thing.ariaLabel)), ["field 2"]);
    await step(page, () => page.getByLabel("field 2").click());
    await lit("bid");
    assert.deepEqual(await page.locator(".log li").allTextContents(), [`${MARKUP} hop a1 b1`, `A leap! ${MARKUP}`]);
    assert.equal(await page.locator(".log .tinted").textContent(), "leap");
    assert.equal(await page.locator(".game img").count(), 0);

    await page.getByLabel("Bonus").fill("3");
    await step(page, () => page.keyboard.press("Enter"));
    await page.locator(".prompt input").fill("70");
    await step(page, () => button(page, "Bid").click());
    assert.equal(await page.locator(".legend").textContent(), `${MARKUP}: 210`);
    await button(page, "Bids").click();
    await page.getByText("1 so far").waitFor();

    save("frogs.xml", SPEC.replace("<turn>", "<trun>").replace("</turn>", "</trun>"));
    await page.locator(".finding.error", { hasText: "frogs.xml:2" }).locator("mark", { hasText: "trun" }).waitFor();
    save("frogs.lua", script("Jump."));
    save("frogs.xml", SPEC);
    await sees(page, "Jump.");
    assert.equal(await page.locator(".finding.error:visible").count(), 0);
    assert.match(await page.locator(".log").textContent(), /bid 70/);
  });

  it("keeps an error of setup in sight until it is mended", async () => {
    const page = await rig.match("frogs", ["Person", "Person"]);
    const error = (on) => on.locator(".finding.error", { hasText: /frogs.lua:\d+.*no pond/ });
    save("frogs.lua", script("Hop.").replace("setup(function()", 'setup(function() error("no pond")'));
    await error(page).waitFor();
    await page.reload();
    await error(page).waitFor();

    const fresh = await rig.open("#/new/frogs");
    for (const seat of [0, 1]) await button(fresh.locator(".choice").nth(seat), "Person").click();
    await button(fresh, "Go!").click();
    await error(fresh).waitFor();

    save("frogs.lua", script("Swim."));
    await sees(page, "Swim.");
    assert.equal(await error(page).count(), 0);
  });

  it("shows an error of setup to the host of a match with guests, which goes on", async () => {
    const page = await rig.match("frogs", ["Friend", "Person"]);
    const friend = await rig.open(await page.getByLabel("Link for Seat 1").inputValue());
    save("frogs.lua", script("Hop.").replace("setup(function()", 'setup(function() error("no pond")'));
    await button(page, "Start again with them").click();
    await page.locator(".finding.error", { hasText: /frogs.lua:\d+.*no pond/ }).waitFor();
    await friend.getByLabel("frog 1").click();
    await step(page, () => friend.getByLabel("field 2").click());
    save("frogs.lua", script("Dive."));
    await page.locator(".finding.error", { hasText: "no pond" }).waitFor({ state: "detached" });
    await button(page, "Start again with them").click();
    await friend.getByRole("link", { name: "Join the next match" }).click();
    await sees(friend, "Dive.");
  });

  it("adds who is waited for to a look's instruction", async () => {
    const page = await rig.match("frogs", ["Friend", "Person"]);
    await sees(page, /\. Waiting for Seat 1…$/);
  });

  it("picks among more moves than a prompt lists", async () => {
    const page = await rig.match("many", ["Person", "Person"]);
    const offered = () => page.locator(".prompt .primary").allTextContents();
    await button(page, "9").waitFor();
    assert.deepEqual(await offered(), ["7", "9"]);
    await button(page, "9").click();
    await button(page, "13").waitFor();
    assert.deepEqual(await offered(), ["11", "13"]);
    await step(page, () => button(page, "13").click());
    for (const [value, answer] of [["4999", "#notice:not(:empty)"], ["5000", '.log li:has-text("Seat 2 hop 7 5000")']]) {
      await button(page, "7").click();
      await page.locator(".prompt input").fill(value);
      await button(page, "Hop 7").click();
      await page.locator(answer).waitFor();
    }
  });

  it("works the pictures of devices", async () => {
    const page = await rig.match("lamp", ["Person", "Bot"]);
    await page.locator('[data-device="led"]:not([data-active])').waitFor();
    await step(page, () => button(page, "lever").click());
    await page.locator('[data-device="led"][data-active]').waitFor();
    await button(page, "knob").click();
    await sees(page, "draw");
  });
});
