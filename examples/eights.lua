game {
  title = "Crazy Eights",
  players = { min = 2, max = 5, default = 3 },
  about = "Match the top card's suit or rank. Eights are wild, twos make the next player draw two, "
    .. "queens skip and aces reverse. Cards left in hand are penalties, and the lowest total wins.",
}

local limit = option("limit", { default = 100, min = 1, max = 500, help = "the total that ends the match" })

local SUIT = enum { "C", "D", "H", "S" }
local CARD = cards()
local PENALTY = { A = 1, J = 10, Q = 10, K = 10, ["8"] = 50 }

local S = state {
  stock = deck(hidden(CARD)),
  pile = list(52, CARD),
  suit = SUIT,
  hand = per_seat(list(52, private(CARD))),
  total = per_seat(int(0)),
  current = any_seat(),
  direction = range(-1, 1, 1),
  hands = int(0),
  knocks = int(0),
  played = bool(),
}

local function top_rank() return CARD:rank_name(S.pile:last()) end

local function fits(card)
  local rank = CARD:rank_name(card)
  return rank == "8" or CARD:suit(card) == S.suit or rank == top_rank()
end

local function stuck(seat)
  for _, card in ipairs(S.hand[seat]) do
    if fits(card) then return false end
  end
  return true
end

local function can_draw() return #S.stock > 0 or #S.pile > 1 end

local function take(seat, count)
  for _ = 1, count do
    if not can_draw() then break end
    if #S.stock == 0 then
      local top = S.pile:draw()
      S.pile:deal(S.stock, #S.pile)
      S.pile:add(top)
      S.stock:shuffle()
      say("The discards are reshuffled.")
    end
    local card = S.stock:draw()
    S.hand[seat]:add(card)
    tell(seat, "You draw %s.", card)
  end
  S.hand[seat]:sort()
end

action("deal", {
  quiet = true,
  apply = function()
    S.hands, S.direction, S.knocks = S.hands + 1, 1, 0
    S.current = seat_after(1, S.hands - 1)
    S.pile:clear()
    S.stock:reset()
    S.stock:shuffle()
    for seat = 1, players do
      S.hand[seat]:clear()
      S.stock:deal(S.hand[seat], players == 2 and 7 or 5)
      S.hand[seat]:sort()
    end
    S.stock:deal(S.pile)
    S.suit = CARD:suit(S.pile:last())
    say("Hand %d starts on %s.", S.hands, S.pile:last())
  end,
})

action("play", {
  help = "play a card that matches, or an eight",
  args = { CARD },
  moves = function(seat)
    for _, card in ipairs(S.hand[seat]) do
      if fits(card) then offer(card) end
    end
  end,
  why_not = function(seat, card)
    if not S.hand[seat]:has(card) then return "you do not hold that card" end
    return "it matches neither suit nor rank"
  end,
  apply = function(seat, card)
    S.hand[seat]:remove(card)
    S.pile:add(card)
    S.suit, S.played, S.knocks = CARD:suit(card), true, 0
  end,
})

action("suit", {
  help = "name the suit to follow",
  args = { SUIT },
  apply = function(_, suit) S.suit = suit end,
})

action("draw", {
  help = "draw a card when none fits",
  moves = function(seat) if stuck(seat) and can_draw() then offer() end end,
  apply = function(seat)
    take(seat, 1)
    S.played = false
  end,
})

action("knock", {
  help = "let the turn go when there is nothing left to draw",
  moves = function(seat) if stuck(seat) and not can_draw() then offer() end end,
  apply = function() S.played, S.knocks = false, S.knocks + 1 end,
})

action("advance", {
  quiet = true,
  apply = function(seat)
    local rank = S.played and top_rank()
    if rank == "A" then
      S.direction = -S.direction
      say("The direction is reversed.")
    end
    local victim = seat_after(seat, S.direction)
    if rank == "2" then
      say("%s draws two.", seat_name(victim))
      take(victim, 2)
    elseif rank == "Q" then
      say("%s is skipped.", seat_name(victim))
    end
    S.current = (rank == "2" or rank == "Q") and seat_after(victim, S.direction) or victim
  end,
})

action("score hand", {
  quiet = true,
  apply = function()
    for seat = 1, players do
      local points = 0
      for _, card in ipairs(S.hand[seat]) do
        local rank = CARD:rank_name(card)
        points = points + (PENALTY[rank] or tonumber(rank))
      end
      S.total[seat] = S.total[seat] + points
      say("%s takes %d, for a total of %d.", seat_name(seat), points, S.total[seat])
    end
  end,
})

seats("next player", function() return { S.current } end)
test("eight played", function() return top_rank() == "8" end)
test("hand over", function(seat) return #S.hand[seat] == 0 or S.knocks >= players end)
test("limit reached", function() return S.total:max() >= limit end)
score(function(seat) return -S.total[seat] end)

invariant("52 cards", function()
  local n = #S.stock + #S.pile
  for seat = 1, players do n = n + #S.hand[seat] end
  return n == 52
end)

view(function()
  for _, field in ipairs { "stock", "pile", "suit", "hand", "total" } do show(field) end
end)
