-- Replaces the board by its top rows, drawn as text.
local function position(...)
  S.board:fill(0)
  for row, text in ipairs { ... } do
    for column = 1, #text do
      S.board[S.board:cell(column, row)] = ({ X = 1, O = 2 })[text:sub(column, column)] or 0
    end
  end
end

scenario("Black has four openings", function()
  expect(legal(), { "place d3", "place c4", "place f5", "place e6" })
end)

scenario("every enclosed line turns over, and an open one does not", function()
  position(".OX", "OO.", "X..")
  play("place", "a1")
  expect({ S.board:count(1), S.board:count(2) }, { 5, 1 })
end)

scenario("a seat that cannot place must pass", function()
  position("OX")
  expect(legal(), { "pass" })
  play("pass")
  expect(legal(), { "place c1" })
end)

scenario("the game ends without passes when nobody can place", function()
  position("XO")
  play("place", "c1")
  expect(scores(), { 3, 0 })
end)
