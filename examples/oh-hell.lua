game {
  title = "Oh Hell",
  players = { min = 3, max = 4, default = 3 },
  about = "Bid the tricks that you will take. Each scores 1, and an exact bid 10 more. Follow suit if you can; "
    .. "the turned card's suit is trumps. Each hand has one card fewer than the last.",
}

local hands = option("hands", { default = 3, min = 1, max = 7, help = "cards in the first hand" })
local hook = option("hook", { default = true, help = "the dealer may not make the bids add up" })

local CARD = cards()
local S = state {
  stock = deck(hidden(CARD)),
  hand = per_seat(list(7, private(CARD))),
  turned = optional(CARD),
  trick = list(4, CARD),
  gone = list(52, CARD),
  bid = per_seat(optional(range(0, 7))),
  won = per_seat(int(0)),
  total = per_seat(int(0)),
  size = int(hands + 1),
  dealer = any_seat(),
  leader = any_seat(),
}

local function beats(a, b)
  if CARD:suit(a) == CARD:suit(b) then return CARD:rank(a) > CARD:rank(b) end
  return CARD:suit(a) == CARD:suit(S.turned)
end

local function follows(card) return CARD:suit(card) == CARD:suit(S.trick[1]) end

local function can_follow(seat)
  for _, card in ipairs(S.hand[seat]) do
    if follows(card) then return true end
  end
  return false
end

local function total_bid()
  local n = 0
  for seat = 1, players do n = n + (S.bid[seat] or 0) end
  return n
end

setup(function() S.dealer = seat_after(1, -2) end)

action("deal", { quiet = true, apply = function()
  S.size = S.size - 1
  S.dealer = seat_after(S.dealer)
  S.leader = seat_after(S.dealer)
  S.stock:reset()
  S.stock:shuffle()
  S.gone:clear()
  for seat = 1, players do
    S.stock:deal(S.hand[seat], S.size)
    S.hand[seat]:sort()
    S.bid[seat], S.won[seat] = nil, 0
  end
  S.turned = S.stock:draw()
  say("%s deals %d and turns %s.", seat_name(S.dealer), S.size, S.turned)
end })

action("bid", {
  args = { range(0, 7) },
  moves = function(seat)
    for n = 0, S.size do
      if not (hook and seat == S.dealer and total_bid() + n == S.size) then offer(n) end
    end
  end,
  why_not = function(_, n) return n > S.size and "there are not so many tricks" or "the bids may not add up" end,
  apply = function(seat, n) S.bid[seat] = n end,
})

action("play", {
  args = { CARD },
  moves = function(seat)
    local must_follow = #S.trick > 0 and can_follow(seat)
    for _, card in ipairs(S.hand[seat]) do
      if not must_follow or follows(card) then offer(card) end
    end
  end,
  why_not = function(seat, card) return S.hand[seat]:has(card) and "you must follow suit" or "you do not hold it" end,
  apply = function(seat, card)
    S.hand[seat]:remove(card)
    S.trick:add(card)
  end,
})

action("take trick", { quiet = true, apply = function()
  local best = 1
  for i = 2, #S.trick do
    if beats(S.trick[i], S.trick[best]) then best = i end
  end
  S.leader = seat_after(S.leader, best - 1)
  S.won[S.leader] = S.won[S.leader] + 1
  say("%s takes the trick with %s.", seat_name(S.leader), S.trick[best])
  S.trick:deal(S.gone, #S.trick)
end })

local row = statistic("hands", { "size", "seat", "bid", "won" }, { quiet = true })
action("score hand", { quiet = true, apply = function()
  for seat = 1, players do
    S.total[seat] = S.total[seat] + S.won[seat] + (S.won[seat] == S.bid[seat] and 10 or 0)
    row(S.size, seat, S.bid[seat], S.won[seat])
  end
end })

seats("from leader", function() return seats_from(S.leader) end)
test("hand over", function() return #S.hand[1] == 0 end)
test("last hand", function() return S.size == 1 end)
score(function(seat) return S.total[seat] end)

invariant("52 cards", function()
  local n = #S.stock + #S.trick + #S.gone + 1
  for seat = 1, players do n = n + #S.hand[seat] end
  return n == 52
end)
