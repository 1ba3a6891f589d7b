-- Draws the board. Colour only repeats what the letters say, so it reads as well without.
local S = require("madn.state")
local board = require("madn.board")
local pieces = require("madn.pieces")
local turn = require("madn.turn")

local SIZE, LAYOUT = board.SIZE, board.LAYOUT
local LETTERS = { "R", "B", "G", "Y" }
local ARROWS = { "↑", "→", "↓", "←" }

-- The mark and the seat of each field that belongs to a colour.
local MARK, OWNER = {}, {}
for seat = 1, players do
  for progress = board.HOUSE, board.END do
    if progress <= board.START or progress >= board.GOAL then
      local field = board.FIELD[seat][progress]
      MARK[field], OWNER[field] = progress == board.START and ARROWS[seat] or LETTERS[seat]:lower(), seat
    end
  end
end

-- describe(field) returns a field's text and the seat whose colour it has.
local function show_board(describe)
  show_grid {
    columns = SIZE,
    rows = SIZE,
    labels = "none",
    cell = function(cell)
      if LAYOUT[cell] then return describe(LAYOUT[cell]) end
      return " "
    end,
  }
end

local function show_pieces(mover, choices)
  local numbered, reachable = {}, {}
  for _, id in ipairs(choices) do
    numbered[id] = true
    reachable[board.FIELD[mover][pieces.destination(mover, id, S.die[mover])]] = true
  end
  show_board(function(field)
    local seat = pieces.occupant(field)
    if seat == 0 and reachable[field] then return " * ", mover end
    if seat == 0 then return " " .. (MARK[field] or "·") .. " ", OWNER[field] end
    if reachable[field] then return "*" .. LETTERS[seat] .. "*", seat end
    local id = pieces.id_on(field)
    if seat == mover and (S.showing_ids or numbered[id]) then return "[" .. id .. "]", seat end
    return "[" .. LETTERS[seat] .. "]", seat
  end)
end

local function describe_move(seat, id)
  local to = pieces.destination(seat, id, S.die[seat])
  local victim = pieces.occupant(board.FIELD[seat][to])
  local way = S.die[seat] .. " forward"
  if to == board.START then way = "onto the start field" end
  if to >= board.GOAL then way = way .. ", to field " .. to - board.GOAL + 1 .. " of the goal" end
  return victim == 0 and way or way .. ", capturing " .. seat_name(victim)
end

local function show_task(seat, choices)
  if turn.rolling_off() then
    show_text("%s rolls to see who begins.", seat_name(seat))
  elseif S.tries > 0 and pieces.need_six(seat) then
    show_text("%s needs a six. Tries left: %d.", seat_name(seat), S.tries)
  elseif S.tries > 0 then
    show_text("%s is due to roll.", seat_name(seat))
  else
    show_text("%s has rolled a %d.", seat_name(seat), S.die[seat])
    for _, id in ipairs(choices) do show_text("[%d] %s", id, describe_move(seat, id)) end
  end
end

view(function()
  local mover = turn_seat()
  local choices = {}
  if mover ~= 0 and not turn.due_to_roll() then choices = pieces.choices(mover, S.die[mover]) end
  show_pieces(mover, choices)
  for place, seat in ipairs(S.finishers) do show_text("Place %d: %s", place, seat_name(seat)) end
  if mover ~= 0 then show_task(mover, choices) end
end)

query("fields", {
  help = "show the numbers of the fields",
  answer = function()
    show_board(function(field) return field, OWNER[field] end)
  end,
})
