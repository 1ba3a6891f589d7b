game {
  title = "Aloft",
  players = { min = 2, max = 6, default = 4 },
  about = "Be the last balloon in the air. On your turn, call the weather on a balloon by claiming to hold its card: "
    .. "sun lifts it by 3, rain drops it by 4, and wind takes 2 of its height for you. You may lie.\n"
    .. "Any rival may challenge the claim, or block it by claiming a card too: rain blocks sun, wind blocks rain, "
    .. "and sun blocks wind. A block may be challenged as well. Whoever loses a challenge drops by 3.\n"
    .. "After each round all sink by the number of that round. At height 0 you are out.",
}

local sky = require("aloft.sky")
require("aloft.bot")
require("aloft.look")
local S = sky.state

local SUN_LIFT, RAIN_DROP, WIND_THEFT, PENALTY = sky.STRENGTH.sun, sky.STRENGTH.rain, sky.STRENGTH.wind, 3

setup(function()
  for seat = 1, players do sky.fill_hand(seat) end
end)

-- Who is asked never depends on the cards, or being skipped would give a hand away.
seats("rivals", function(seat)
  local rivals = {}
  for _, other in ipairs(seats_from(seat)) do
    if other ~= seat and sky.aloft(other) then rivals[#rivals + 1] = other end
  end
  return rivals
end)

seats("claimant", function() return { S.claimant } end)

action("call", {
  help = "claim a card, held or not, and call its weather on a seat, as in `rain 2`",
  args = { sky.CARD, any_seat() },
  moves = function(seat)
    for target = 1, players do
      if sky.aloft(target) then
        for _, weather in ipairs(sky.CARD) do
          if target ~= seat or weather == "sun" then offer(weather, target) end
        end
      end
    end
  end,
  apply = function(seat, weather, target) S.claimant, S.weather, S.target = seat, weather, target end,
})

action("redraw", {
  help = "shuffle your cards into the deck, and draw two",
  apply = function(seat)
    sky.return_hand(seat)
    sky.fill_hand(seat)
  end,
})

action("block", {
  help = "claim the card that stops this weather, held or not",
  apply = function(seat)
    S.claimant = seat
    say("%s claims to hold %s.", seat_name(seat), sky.claimed_card())
  end,
})

action("challenge", { help = "demand to see the card just claimed; whoever loses drops by " .. PENALTY })

action("answer", {
  help = "`show` the card that you claimed, or `fold` and keep your hand to yourself",
  args = { enum { "show", "fold" } },
  moves = function(seat)
    if S.hand[seat]:has(sky.claimed_card()) then offer("show") end
    offer("fold")
  end,
  apply = function(seat, answer)
    S.folded = answer == "fold"
    if not S.folded then
      -- The card is replaced, so that the rivals know no part of the hand afterwards.
      local card = sky.claimed_card()
      say("%s shows %s, and changes it for a new card.", seat_name(seat), card)
      S.hand[seat]:remove(card)
      S.deck:add(card)
      sky.fill_hand(seat)
    end
    sky.drop(S.folded and seat or outer_seat(), PENALTY, "lost challenge")
  end,
})

action("call is blocked", { auto = true, quiet = true, apply = function() say("The %s is blocked.", S.weather) end })

action("weather arrives", {
  auto = true,
  quiet = true,
  apply = function(seat)
    if S.weather == "sun" then
      sky.lift(S.target, SUN_LIFT, "sun")
    elseif S.weather == "rain" then
      sky.drop(S.target, RAIN_DROP, "rain")
    else
      local stolen = math.min(WIND_THEFT, S.height[S.target])
      sky.drop(S.target, stolen, "wind")
      sky.lift(seat, stolen, "wind")
    end
  end,
})

local function is_lower(a, b) return S.height[a] < S.height[b] or S.height[a] == S.height[b] and a < b end

-- From round 4 on this takes more height than a round of sun can give, so every match ends.
action("night falls", {
  auto = true,
  apply = function()
    local lowest_first = seats_from(1)
    table.sort(lowest_first, is_lower)
    for _, seat in ipairs(lowest_first) do
      if sky.aloft(seat) then sky.drop(seat, S.round, "cold") end
      if sky.one_left() then return end
    end
    S.round = S.round + 1
  end,
})

test("aloft", sky.aloft)
test("target aloft", function() return sky.aloft(S.target) end)
test("folded", function() return S.folded end)
test("one left", sky.one_left)

-- A point for each balloon outlasted.
score(function(seat) return (S.landed:find(seat) or players) - 1 end)

view(function()
  show("round")
  show("height")
  show("hand")
  -- There is an outer seat only while a call is being answered.
  if outer_seat() == 0 then return end
  show_text("%s calls %s on %s. It takes %s to block.",
    seat_name(turn_seat()), S.weather, seat_name(S.target), sky.BLOCKED_BY[S.weather])
  if sky.blocked() then show_text("%s blocks, claiming %s.", seat_name(S.claimant), sky.claimed_card()) end
end)
