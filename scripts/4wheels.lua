game {
  title = "4wheels",
  players = 2,
  about = "Four discs show a card in each of four windows. Flip one power and one direction switch, start, and steer "
    .. "for ten ticks (as in: n; n; ne). Claim one window or two opposite ones. The best poker hand of your five "
    .. "cards and the two community cards wins.",
}

local discs = require("4wheels.discs")
local poker = require("4wheels.poker")
local position = require("4wheels.position")

local S, card_in = position.state, position.card_in
local DISC, WINDOW, STICK = discs.DISC, discs.WINDOW, discs.STICK

local function is_free(window) return S.free:has(card_in(window)) end

local function seven_cards(seat)
  local seven = S.hand[seat]:copy()
  for _, card in ipairs(S.community) do table.insert(seven, card) end
  return seven
end

action("draw community cards", {
  quiet = true,
  apply = function()
    while not S.community:full() do S.community:add(S.free:remove_at(roll(#S.free))) end
  end,
})

action("ready", { quiet = true })

action("power", {
  help = "flip a left switch, which turns a disc on or off",
  args = { DISC },
  apply = function(_, disc) S.disc[disc].on, S.left_locked = not S.disc[disc].on, true end,
})

action("direction", {
  help = "flip a right switch, which reverses a disc",
  args = { DISC },
  apply = function(_, disc) S.disc[disc].clockwise, S.right_locked = not S.disc[disc].clockwise, true end,
})

action("start", { help = "start the countdown", apply = function() S.tick = 1 end })

action("steer", {
  help = "hold the joystick for one tick: its disc turns a notch, and the two beside it a tenth",
  args = { STICK },
  apply = function(_, way)
    for _, name in ipairs(DISC) do
      local disc = S.disc[name]
      if disc.on then disc.tenths = disc.tenths + discs.SPEED[way][name] end
    end
    S.tick = S.tick + 1
  end,
})

action("stop on notches", {
  auto = true,
  quiet = true,
  apply = function()
    for _, name in ipairs(DISC) do
      local disc = S.disc[name]
      local notches = math.floor((disc.tenths + 5) / 10)
      disc.notch, disc.tenths = disc.notch + (disc.clockwise and notches or -notches), 0
    end
    S.tick, S.extra_steps, S.claiming = 0, 0, true
  end,
})

action("step on", {
  auto = true,
  quiet = true,
  apply = function()
    if S.extra_steps == 0 then say("No window shows a free card, so the machine turns on.") end
    S.extra_steps, S.disc.N.notch = S.extra_steps + 1, S.disc.N.notch + 1
    if S.extra_steps % 8 == 0 then S.disc.E.notch = S.disc.E.notch + 1 end
  end,
})

action("unlock", { quiet = true })

-- Returns what stands against claiming a window, or nothing.
local function objection(seat, window)
  if S.claimed:has(window) then return nil end
  if not is_free(window) then return "that card is already taken" end
  if #S.claimed == 0 then return nil end
  local other = S.claimed[1]
  if window ~= discs.OPPOSITE[other] then return "only the opposite window may be claimed as well" end
  if card_in(window) == card_in(other) then return "both windows show the same card" end
  if #S.hand[seat] == position.HAND_SIZE - 1 then return "you have room for only one more card" end
  return nil
end

action("claim", {
  help = "claim a window, or give it up again",
  args = { WINDOW },
  moves = function(seat)
    for _, window in ipairs(WINDOW) do
      if not objection(seat, window) then offer(window) end
    end
  end,
  why_not = objection,
  apply = function(_, window)
    if S.claimed:has(window) then S.claimed:remove(window) else S.claimed:add(window) end
  end,
})

action("confirm", { help = "take the claimed cards" })

action("take cards", {
  auto = true,
  quiet = true,
  apply = function(seat)
    for _, window in ipairs(S.claimed) do
      local card = card_in(window)
      S.free:remove(card)
      S.hand[seat]:add(card)
      say("%s takes %s.", seat_name(seat), card)
    end
    S.claimed:clear()
    S.claiming, S.left_locked, S.right_locked = false, false, false
  end,
})

action("show hands", {
  quiet = true,
  apply = function()
    for seat = 1, players do say("%s has %s.", seat_name(seat), poker.category(poker.strength(seven_cards(seat)))) end
  end,
})

test("left side locked", function() return S.left_locked end)
test("right side locked", function() return S.right_locked end)
test("something is claimed", function() return #S.claimed > 0 end)
test("hand full", function(seat) return S.hand[seat]:full() end)
test("all hands full", function() return S.hand[1]:full() and S.hand[2]:full() end)

test("a free card shows", function()
  for _, window in ipairs(WINDOW) do
    if is_free(window) then return true end
  end
  return false
end)

score(function(seat) return poker.strength(seven_cards(seat)) > poker.strength(seven_cards(3 - seat)) and 1 or 0 end)

require("4wheels.view")
require("4wheels.cabinet")
require("4wheels.look")
