-- A plain opponent: it leads low, stays under the winning card, and sheds its worst cards when that is safe.

local pack = require("hearts.pack")
local S = require("hearts.position").state

local SUIT, RANK, POINTS = pack.SUIT, pack.RANK, pack.POINTS

-- The ace and king of spades are apt to catch the queen.
local function danger(card)
  return RANK[card] + POINTS[card] + ((card == "AS" or card == "KS") and 5 or 0)
end

local function appeal(move, card)
  if move == "pass" then return danger(card) end
  if #S.trick == 0 then return -danger(card) end
  local best = pack.best(S.trick)
  local overtakes = SUIT[card] == SUIT[best] and RANK[card] > RANK[best]
  return overtakes and -danger(card) or danger(card)
end

bot("cautious", {
  default = true,
  choose = function()
    local best_move, best_card, most = nil, nil, -math.huge
    for move, card in legal_moves() do
      local value = appeal(move, card)
      if value > most then best_move, best_card, most = move, card, value end
    end
    return best_move, best_card
  end,
})
