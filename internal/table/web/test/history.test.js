// How the page joins the pieces of a statistic.
import assert from "node:assert/strict";
import { it } from "node:test";
import { History } from "../log.js";

function joined(...pieces) {
  const history = new History();
  for (const [from, ...rows] of pieces) history.add({ statistics: [{ name: "s", from, rows }] });
  return history.statistics.get("s");
}

it("adds rows, and drops those that an undo took away", () => {
  assert.deepEqual(joined([0, "a", "b"], [2, "c"]), ["a", "b", "c"]);
  assert.deepEqual(joined([0, "a", "b", "c"], [0, "a"], [1, "d"]), ["a", "d"]);
});

it("leaves no holes where rows were missed, and keeps only the newest of an endless game", () => {
  assert.deepEqual(joined([70, "a"], [71, "b"]), ["a", "b"]);
  assert.deepEqual(joined([0, "a"], [70, "b"]), ["b"]);
  const rows = joined(...Array.from({ length: 2500 }, (_, n) => [n, n]));
  assert.deepEqual([rows.length, rows[0], rows.at(-1)], [2000, 500, 2499]);
});
