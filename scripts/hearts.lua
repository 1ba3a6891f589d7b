game {
  title = "Hearts",
  players = 4,
  about = "Follow suit if you can; the highest card of the suit led takes the trick. Each heart taken costs 1 point "
    .. "and the queen of spades 13, but whoever takes all 26 gives them to everyone else. The lowest total wins.",
}

local limit = option("limit", { default = 100, min = 1, max = 1000, help = "the total that ends the match" })

local pack = require("hearts.pack")
local position = require("hearts.position")
require("hearts.view")
require("hearts.look")
require("hearts.bot")
require("hearts.sample")

local S, pass_distance = position.state, position.pass_distance
local CARD, SUIT = pack.CARD, pack.SUIT
local HAND_SIZE, ALL_POINTS, OPENING_CARD = 13, 26, "2C"

action("deal", {
  quiet = true,
  apply = function()
    S.hand_number, S.leader, S.hearts_broken = S.hand_number + 1, 0, false
    S.gone:clear()
    S.points:reset()
    S.passed:reset()
    S.lacks:reset()
    S.deck:reset()
    S.deck:shuffle()
    for seat = 1, players do
      S.deck:deal(S.hand[seat], HAND_SIZE)
      S.hand[seat]:sort()
    end
    say("Hand %d is dealt%s.", S.hand_number, pass_distance() == 0 and ", and no cards are passed" or "")
  end,
})

action("pass", {
  help = "set aside one of the three cards that you pass",
  args = { CARD },
  secret = true,
  quiet = true,
  moves = function(seat) S.hand[seat]:offer_each() end,
  apply = function(seat, card)
    S.hand[seat]:remove(card)
    S.passing[seat]:add(card)
    S.passed[seat]:add(CARD:index(card))
  end,
})

action("receive", {
  quiet = true,
  apply = function()
    for giver = 1, players do
      local receiver, passed = seat_after(giver, pass_distance()), S.passing[giver]
      tell(giver, "You pass %s, %s and %s to %s.", passed[1], passed[2], passed[3], seat_name(receiver))
      tell(receiver, "%s passes you %s, %s and %s.", seat_name(giver), passed[1], passed[2], passed[3])
      passed:deal(S.hand[receiver], #passed)
      S.hand[receiver]:sort()
    end
  end,
})

action("find the two of clubs", {
  quiet = true,
  apply = function()
    for seat = 1, players do
      if S.hand[seat]:has(OPENING_CARD) then S.leader = seat end
    end
  end,
})

-- Offers the cards of the hand that are in a set, and reports whether there were any.
local function offer_among(hand, allowed)
  local any = false
  for _, card in ipairs(hand) do
    if allowed[card] then
      offer(card)
      any = true
    end
  end
  return any
end

action("play", {
  help = "play a card, such as QS or 10H",
  args = { CARD },
  -- Each restriction gives way when the hand has no card that meets it.
  moves = function(seat)
    local hand, first_trick = S.hand[seat], #S.gone == 0
    if #S.trick == 0 then
      if first_trick then return offer(OPENING_CARD) end
      if not S.hearts_broken and offer_among(hand, pack.NOT_HEARTS) then return end
    else
      if offer_among(hand, pack.OF_SUIT[SUIT[S.trick[1]]]) then return end
      if first_trick and offer_among(hand, pack.HARMLESS) then return end
    end
    hand:offer_each()
  end,
  why_not = function(seat, card)
    if not S.hand[seat]:has(card) then return "you do not hold that card" end
    if #S.trick == 0 then return #S.gone == 0 and "the two of clubs leads" or "hearts are not broken yet" end
    local led = SUIT[S.trick[1]]
    for _, held in ipairs(S.hand[seat]) do
      if SUIT[held] == led then return "you must follow suit" end
    end
    return "no points may be played to the first trick"
  end,
  apply = function(seat, card)
    S.hand[seat]:remove(card)
    S.trick:add(card)
    local led = SUIT[S.trick[1]]
    if SUIT[card] ~= led then S.lacks[seat][led] = true end
    if SUIT[card] == "H" and not S.hearts_broken then
      S.hearts_broken = true
      say("Hearts are broken.")
    end
  end,
})

action("take trick", {
  quiet = true,
  apply = function()
    local best, points = pack.best(S.trick), pack.points(S.trick)
    local winner = seat_after(S.leader, S.trick:find(best) - 1)
    S.leader, S.points[winner] = winner, S.points[winner] + points
    S.trick:deal(S.gone, players)
    if points == 0 then
      say("%s takes the trick.", seat_name(winner))
    else
      say("%s takes the trick and %d %s.", seat_name(winner), points, points == 1 and "point" or "points")
    end
  end,
})

action("score hand", {
  quiet = true,
  apply = function()
    local shooter = S.points:find(ALL_POINTS)
    if shooter then say("%s shoots the moon!", seat_name(shooter)) end
    for seat = 1, players do
      local points = shooter and ALL_POINTS - S.points[seat] or S.points[seat]
      S.total[seat] = S.total[seat] + points
      say("%s scores %d, for a total of %d.", seat_name(seat), points, S.total[seat])
    end
  end,
})

seats("from the leader", function() return seats_from(S.leader) end)
test("cards are passed", function() return pass_distance() > 0 end)
test("limit reached", function() return S.total:max() >= limit end)

-- The top score wins, so points count against it.
score(function(seat) return -S.total[seat] end)
