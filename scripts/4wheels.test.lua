local poker = require("4wheels.poker")
local position = require("4wheels.position")

local function windows()
  return { position.card_in("NE"), position.card_in("SE"), position.card_in("SW"), position.card_in("NW") }
end

local function notches() return { S.disc.N.notch, S.disc.E.notch, S.disc.S.notch, S.disc.W.notch } end

-- Replaces the drawn community cards, and deals the hands.
local function lay_out(community, first, second)
  S.free:reset()
  S.community, S.hand = community, { first or {}, second or {} }
  for _, place in ipairs({ S.community, S.hand[1], S.hand[2] }) do
    for _, card in ipairs(place) do S.free:remove(card) end
  end
end

-- Plays a turn up to its claims. The joystick is centred for the ticks not listed.
local function spin(power, direction, ways)
  play("ready")
  play("power", power)
  play("direction", direction)
  play("start")
  for tick = 1, 10 do play("steer", ways[tick] or "centre") end
  play("unlock")
end

local function take(window)
  play("claim", window)
  play("confirm")
end

scenario("the discs begin as photographed, and turn as in the example", function()
  lay_out({ "7S", "8S" })
  expect(windows(), { "10H", "9H", "KC", "AC" })
  spin("N", "E", { "N", "N", "N" })
  expect(windows(), { "KH", "9H", "KC", "9C" })
  take("NE")
  spin("E", "S", { "E" })
  expect(windows(), { "KD", "9D", "KC", "9C" })
end)

scenario("exactly one left and one right switch, in either order", function()
  play("ready")
  expect(#legal(), 8)
  play("direction", "W")
  expect(legal(), { "power N", "power E", "power S", "power W" })
  play("power", "N")
  expect(legal(), { "start" })
end)

scenario("neighbours turn at a tenth, halves round up, and the opposite disc rests", function()
  S.disc = { E = { on = true }, S = { on = true }, W = { on = true } }
  spin("N", "W", { "N", "N", "N", "N", "N" })
  expect(notches(), { 5, 1, 0, -1 })
end)

scenario("a diagonal drives two discs, four tenths are lost, and a disc that is off stays", function()
  S.disc = { S = { on = true }, W = { on = true } }
  spin("N", "N", { "NE", "NE", "N", "N", "N", "N", "SE" })
  expect(notches(), { -6, 0, 1, 0 })
end)

scenario("with no free card showing, N steps on until there is one", function()
  lay_out({ "10H", "9H" }, { "KC", "AC", "JH" }, { "7C" })
  spin("N", "N", {})
  expect(notches(), { 2, 0, 0, 0 })
  expect(legal(), { "claim NE", "claim NW" })
end)

scenario("from every display, stepping on brings every card through NE within 32 steps", function()
  for north = 0, 7 do
    for east = 0, 3 do
      local seen, count = {}, 0
      for step = 0, 31 do
        S.disc.N.notch, S.disc.E.notch = north + step, east + math.floor(step / 8)
        local card = position.card_in("NE")
        if not seen[card] then seen[card], count = true, count + 1 end
      end
      expect(count, 32)
    end
  end
end)

scenario("the windows have 1,024 displays", function()
  local seen, count = {}, 0
  for n = 0, 16 ^ 3 - 1 do
    S.disc.N.notch, S.disc.S.notch = n % 16, math.floor(n / 16) % 16
    S.disc.E.notch, S.disc.W.notch = math.floor(n / 256) % 4, math.floor(n / 1024)
    local shown_now = table.concat(windows(), " ")
    if not seen[shown_now] then seen[shown_now], count = true, count + 1 end
  end
  expect(count, 1024)
end)

scenario("one window or two opposite ones, never a taken card", function()
  lay_out({ "9H", "8S" })
  spin("N", "N", {})
  expect(legal(), { "claim NE", "claim SW", "claim NW" })
  play("claim", "NW")
  expect(legal(), { "claim NW", "confirm" })
  play("claim", "NW")
  play("claim", "NE")
  expect(legal(), { "claim NE", "claim SW", "confirm" })
  play("claim", "SW")
  play("confirm")
  expect(S.hand[1], { "10H", "KC" })
  expect(asked(), 2)
end)

scenario("two windows with the same card give it once", function()
  lay_out({ "7S", "8S" })
  S.disc.N.notch, S.disc.E.notch = 3, 1
  spin("N", "N", {})
  expect({ position.card_in("NE"), position.card_in("SW") }, { "KC", "KC" })
  play("claim", "NE")
  expect(is_legal("claim", "SW"), false)
end)

scenario("the fifth card comes alone, a full hand is skipped, and the better hand wins", function()
  lay_out({ "7S", "8D" }, { "10C", "10S", "JD", "QD" }, { "KD", "KS", "7D" })
  spin("N", "N", {})
  play("claim", "NE")
  expect(is_legal("claim", "SW"), false)
  play("confirm")
  spin("N", "N", {})
  take("SW")
  expect(asked(), 2)
  spin("N", "N", {})
  take("NW")
  expect(messages(), { "Seat 2 takes AC.", "Seat 1 has three of a kind.", "Seat 2 has a full house." })
  expect(winners(), { 2 })
end)

scenario("ties go by the hand's ranks and then kickers, never by suits", function()
  local function strength(hand)
    local listed = {}
    for card in hand:gmatch("%S+") do table.insert(listed, card) end
    return poker.strength(listed)
  end
  local rising = {
    "AC 7S 8H 9D 10C", "7C 7S AH KD QC", "8C 8S 7H 9D 10C", "8C 8S 7H 9D JC", "KC KS QH QD AC", "AC AS 7H 7D 8C",
    "7C 7S 7H AD KC", "7C 8S 9H 10D JC", "10C JS QH KD AC", "7C 8C 9C 10C QC", "7C 7S 7H AD AC", "8C 8S 8H 7D 7C",
    "7C 7S 7H 7D 8C", "7C 8C 9C 10C JC",
  }
  for i = 2, #rising do expect(strength(rising[i]) > strength(rising[i - 1]), true, rising[i]) end
  expect(strength("AC AS KH QD JC 7S 8S"), strength("AH AD KC QS JD 9S 8H"))
end)
