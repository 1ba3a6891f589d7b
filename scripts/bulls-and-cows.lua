game {
  title = "Bulls and cows",
  players = 2,
  about = "Find the other player's four different digits. "
    .. "A bull is a right digit in its place, and a cow is a right digit in another place.",
}

local CODE = digits(4, { distinct = true })
local GUESSES_SHOWN = 12

local S = state {
  secret = per_seat(private(optional(CODE))),
  guesses = per_seat(list(GUESSES_SHOWN, record { guess = CODE, bulls = range(0, 4), cows = range(0, 4) })),
}

local function solved(seat)
  local last = S.guesses[seat]:last()
  return last ~= nil and last.bulls == 4
end

action("secret", {
  help = "choose the digits that the other player must find",
  args = { CODE },
  secret = true,
  apply = function(seat, code) S.secret[seat] = code end,
})

local guess = action("guess", {
  args = { CODE },
  apply = function(seat, code)
    local guesses = S.guesses[seat]
    if guesses:full() then guesses:remove_at(1) end
    guesses:add { guess = code }
  end,
})

local function bulls_and_cows(code, secret)
  local bulls, cows = 0, 0
  for place = 1, 4 do
    local found = secret:find(code:sub(place, place), 1, true)
    if found == place then
      bulls = bulls + 1
    elseif found then
      cows = cows + 1
    end
  end
  return bulls, cows
end

local answer = action("answer", {
  auto = true,
  quiet = true,
  apply = function(seat)
    local last = S.guesses[outer_seat()]:last()
    local bulls, cows = bulls_and_cows(last.guess, S.secret[seat])
    last.bulls, last.cows = bulls, cows
    say("Bulls: %d, cows: %d.", bulls, cows)
    if bulls == 4 then say("The secrets were %s and %s.", S.secret[1], S.secret[2]) end
  end,
})

test("four bulls", solved)

score(function(seat) return solved(seat) and 1 or 0 end)

-- A searching bot imagines only secrets that would have given the answers it got.
sample(function(seat)
  local secret = S.secret[3 - seat]
  if secret == nil then return false end
  for _, clue in ipairs(S.guesses[seat]) do
    local bulls, cows = bulls_and_cows(clue.guess, secret)
    if bulls ~= clue.bulls or cows ~= clue.cows then return false end
  end
end)

return { state = S, guess = guess, answer = answer, solved = solved } -- for scripts that require this one
