game {
  title = "Kuhn poker",
  players = 2,
  about = "Each player antes a chip and gets one of J, Q and K. After one round of betting the higher card wins.",
}

local CARD = enum { "J", "Q", "K" }

local S = state {
  deck = hidden(deck(CARD)),
  card = per_seat(private(CARD)),
  staked = per_seat(int(0)),
  checks = int(0),
  winner = owner(),
  shown = list(2, CARD), -- only for the look
}

local function opponent(seat) return 3 - seat end
local function stake(seat) S.staked[seat] = S.staked[seat] + 1 end

action("ante and deal", {
  apply = function()
    S.deck:shuffle()
    for seat = 1, players do
      stake(seat)
      S.card[seat] = S.deck:draw()
    end
  end,
})

action("check", { apply = function() S.checks = S.checks + 1 end })
action("bet", { apply = stake })
action("call", { apply = stake })
action("fold", { apply = function(seat) S.winner = opponent(seat) end })

action("showdown", {
  apply = function()
    say("Seat 1 shows %s, and seat 2 shows %s.", S.card[1], S.card[2])
    S.shown = S.card
    S.winner = CARD:index(S.card[1]) > CARD:index(S.card[2]) and 1 or 2
  end,
})

local folded = test("folded", function() return S.winner ~= 0 end)
test("facing a bet", function(seat) return S.staked[seat] < S.staked[opponent(seat)] end)
test("betting over", function() return folded() or S.checks == 2 or S.staked:min() == 2 end)

-- The score is the chips won or lost.
score(function(seat)
  local lost = S.staked[opponent(S.winner)]
  return seat == S.winner and lost or -lost
end)

view(function()
  if may_see(1) and may_see(2) then show("deck") end
  for _, field in ipairs({ "card", "staked", "checks", "winner" }) do show(field) end
end)

look(function()
  for seat = 1, players do
    local card = may_see(seat) and S.card[seat] or #S.shown > 0 and S.shown[seat]
    draw_row { seat = seat }
    draw("card", { size = 1.6, text = card and card .. "S", back = not card })
  end
  draw_row { title = "Pot" }
  for seat = 1, players do
    for _ = 1, S.staked[seat] do draw("disc", { size = 0.8, text = 1, colour = seat, outline = "white" }) end
  end
end)
