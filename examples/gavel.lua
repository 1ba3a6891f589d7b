game {
  title = "Gavel",
  players = { min = 3, max = 6, default = 4 },
  about = "Bid for lots, then sell them for cheques. The richest player wins.",
}

local PURSE = option("purse", { default = players <= 4 and 18 or 14, min = 1, max = 30, help = "coins at the start" })
local LOT = range(1, 30)
local CHEQUE = range(1, 15)
local EACH = math.floor(30 / players)

local S = state {
  lot_deck = deck(hidden(LOT)),
  cheque_deck = deck(hidden(CHEQUE), 2),
  lots = list(players, LOT),
  cheques = list(players, CHEQUE),
  opener = any_seat(),
  bid = per_seat(range(0, PURSE)),
  out = per_seat(bool()),
  money = per_seat(private(int(PURSE))),
  hand = per_seat(list(EACH, private(LOT))),
  chosen = per_seat(private(optional(LOT))),
  sold = list(30, LOT),
}

setup(function()
  S.lot_deck:shuffle()
  S.cheque_deck:shuffle()
end)

seats("from opener", function() return seats_from(S.opener) end)
test("still bidding", function(seat) return not S.out[seat] end)
test("one bidder left", function() return S.out:count(false) == 1 end)
test("no lots left", function() return #S.lot_deck < players end)
test("no cheques left", function() return #S.cheque_deck < players end)

action("show lots", {
  quiet = true,
  apply = function()
    S.lot_deck:deal(S.lots, players)
    S.lots:sort()
    S.out:fill(false)
  end,
})

action("raise", {
  args = { range(1, PURSE) },
  arg_names = { "coins" },
  help = "bid more than anybody so far",
  moves = function(seat)
    for n = S.bid:max() + 1, S.money[seat] do offer(n) end
  end,
  why_not = function(seat, n)
    if n > S.money[seat] then return "you do not have that much" end
    return "you must beat " .. S.bid:max()
  end,
  apply = function(seat, n) S.bid[seat] = n end,
})

action("drop", {
  help = "take the lowest lot, and half your bid back",
  apply = function(seat)
    local lot = S.lots:remove_at(1)
    local cost = S.bid[seat] - math.floor(S.bid[seat] / 2)
    S.money[seat] = S.money[seat] - cost
    S.hand[seat]:add(lot)
    S.bid[seat], S.out[seat] = 0, true
    say("%s takes lot %d for %d.", seat_name(seat), lot, cost)
  end,
})

action("hammer", {
  quiet = true,
  apply = function()
    local seat = S.out:find(false)
    local lot = S.lots:draw()
    say("%s wins lot %d for %d.", seat_name(seat), lot, S.bid[seat])
    S.money[seat] = S.money[seat] - S.bid[seat]
    S.hand[seat]:add(lot)
    S.bid[seat], S.opener = 0, seat
  end,
})

action("show cheques", {
  quiet = true,
  apply = function()
    S.cheque_deck:deal(S.cheques, players)
    S.cheques:sort()
  end,
})

action("sell", {
  args = { LOT },
  arg_names = { "lot" },
  help = "choose a lot in secret; the highest takes the highest cheque",
  moves = function(seat) S.hand[seat]:offer_each() end,
  apply = function(seat, lot)
    S.hand[seat]:remove(lot)
    S.chosen[seat] = lot
  end,
})

action("pay out", {
  quiet = true,
  apply = function()
    local order = seats_from(1)
    table.sort(order, function(a, b) return S.chosen[a] > S.chosen[b] end)
    for _, seat in ipairs(order) do
      local cheque = S.cheques:draw()
      S.money[seat] = S.money[seat] + cheque
      S.sold:add(S.chosen[seat])
      say("%s sells lot %d for %d.", seat_name(seat), S.chosen[seat], cheque)
      S.chosen[seat] = nil
    end
  end,
})

score(function(seat) return S.money[seat] end)

view(function()
  local buying = #S.lots > 0
  show(buying and "lots" or "cheques")
  if buying then
    show("bid")
    show("out")
  end
  show("money")
  show("hand")
end)

invariant("bids are covered", function()
  for seat = 1, players do
    if S.bid[seat] > S.money[seat] then return false end
  end
  return true
end)

bot("thrifty", {
  choose = function(seat)
    if #S.cheques > 0 then
      local hand = S.hand[seat]:copy()
      table.sort(hand)
      local spread = S.cheques:max() - S.cheques:min()
      return "sell", hand[math.max(1, math.ceil(#hand * spread / 14))]
    end
    local next_bid = S.bid:max() + 1
    if next_bid <= S.money[seat] and next_bid * 4 <= S.lots:max() - S.lots:min() then return "raise", next_bid end
    return "drop"
  end,
})

-- For mcts: rivals are about as rich as we are, and can pay their bids.
sample(function(me)
  for seat = 1, players do
    if seat ~= me then S.money[seat] = math.max(S.money[me], S.bid[seat]) end
  end
end)
