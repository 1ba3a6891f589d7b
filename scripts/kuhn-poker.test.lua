-- Seat 1 holds the jack against the queen, so it wins only when seat 2 folds.
local LINES = {
  { moves = { "check", "check" }, chips = -1 },
  { moves = { "check", "bet", "fold" }, chips = -1 },
  { moves = { "check", "bet", "call" }, chips = -2 },
  { moves = { "bet", "fold" }, chips = 1 },
  { moves = { "bet", "call" }, chips = -2 },
}

for _, line in ipairs(LINES) do
  scenario(table.concat(line.moves, ", "), function()
    S.card = { "J", "Q" }
    for _, move in ipairs(line.moves) do play(move) end
    expect(scores(), { line.chips, -line.chips })
  end)
end

scenario("a bet must be called or folded", function()
  expect(legal(), { "check", "bet" })
  play("bet")
  expect(legal(), { "call", "fold" })
end)

scenario("a fold shows no card", function()
  S.card = { "K", "Q" }
  play("bet")
  play("fold")
  expect(messages(), {})
  expect(shown(2):find("K"), nil)
end)
