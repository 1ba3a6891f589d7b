-- A player that mostly tells the truth, lies now and then, and goes after the highest rival.
local sky = require("aloft.sky")
local S = sky.state

local function highest_rival(seat)
  local highest, height = seat, 0
  for _, other in ipairs(seats_from(seat)) do
    if other ~= seat and S.height[other] > height then highest, height = other, S.height[other] end
  end
  return highest
end

local function one_in(n) return random(n) == 1 end

local function wants_to_block(seat)
  local concerned = S.weather == "sun" or S.target == seat
  return concerned and (S.hand[seat]:has(sky.BLOCKED_BY[S.weather]) or one_in(6))
end

-- Each copy in its own hand makes the claim less likely.
local function doubts(seat) return one_in(8 - 3 * S.hand[seat]:count(sky.claimed_card())) end

bot("canny", {
  default = true,
  choose = function(seat)
    local hand = S.hand[seat]
    local question = legal_moves()()
    if question == "answer" then return "answer", hand:has(sky.claimed_card()) and "show" or "fold" end
    if question == "block" then return wants_to_block(seat) and "block" or "pass" end
    if question == "challenge" then return doubts(seat) and "challenge" or "pass" end
    local weather = one_in(4) and sky.CARD[random(#sky.CARD)] or hand[random(#hand)]
    return "call", weather, weather == "sun" and seat or highest_rival(seat)
  end,
})
