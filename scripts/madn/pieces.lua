-- Where the pieces stand, which of them may move, and what a move does.
local S = require("madn.state")
local board = require("madn.board")

local HOUSE, START, GOAL, END, FIELD = board.HOUSE, board.START, board.GOAL, board.END, board.FIELD
local PLACES = { "first", "second", "third" }

local pieces = { ID = range(0, 3) }

function pieces.progress(seat, id) return S.progress[seat][id + 1] end
function pieces.field(seat, id) return FIELD[seat][pieces.progress(seat, id)] end

-- The seat whose piece is on a field, or 0.
function pieces.occupant(field) return S.occupant[field + 1] end

function pieces.id_on(field)
  local seat = pieces.occupant(field)
  return S.progress[seat]:find(board.PROGRESS[seat][field]) - 1
end

local function occupant_at(seat, progress) return S.occupant[FIELD[seat][progress] + 1] end

-- Stands a piece on a field, without clearing the one that it came from.
function pieces.put(seat, id, progress)
  S.progress[seat][id + 1] = progress
  S.occupant[FIELD[seat][progress] + 1] = seat
end

function pieces.set_up()
  for seat = 1, players do
    for id = 0, 3 do pieces.put(seat, id, HOUSE + id) end
  end
end

-- Whether only a six can help: every piece outside the house is packed into the far end of the goal.
function pieces.need_six(seat)
  local packed_from = END + 1
  while packed_from > GOAL and occupant_at(seat, packed_from - 1) == seat do packed_from = packed_from - 1 end
  for _, progress in ipairs(S.progress[seat]) do
    if progress >= START and progress < packed_from then return false end
  end
  return true
end

-- The progress that a roll takes a piece to, or nil if the way is barred.
function pieces.destination(seat, id, die)
  local from = pieces.progress(seat, id)
  local to = from + die
  if from < START then
    if die ~= 6 then return nil end
    to = START
  end
  if to > END or occupant_at(seat, to) == seat then return nil end
  for passed = GOAL, to - 1 do
    if passed > from and occupant_at(seat, passed) == seat then return nil end
  end
  return to
end

function pieces.can_move(seat, die)
  for id = 0, 3 do
    if pieces.destination(seat, id, die) then return true end
  end
  return false
end

local ORDINARY, CAPTURING, CLEARING_START, ENTERING = 1, 2, 3, 4

local function priority(seat, from, to)
  if from < START then return ENTERING end
  if from == START and S.progress[seat]:min() < START then return CLEARING_START end
  if occupant_at(seat, to) ~= 0 then return CAPTURING end
  return ORDINARY
end

-- The ids that the player may choose from: those whose moves have the highest priority.
function pieces.choices(seat, die)
  local ids, highest = {}, ORDINARY
  for id = 0, 3 do
    local to = pieces.destination(seat, id, die)
    if to then
      local rank = priority(seat, pieces.progress(seat, id), to)
      if rank > highest then ids, highest = {}, rank end
      if rank == highest then ids[#ids + 1] = id end
    end
  end
  return ids
end

local function send_home(field)
  local seat, free = pieces.occupant(field), HOUSE
  while occupant_at(seat, free) ~= 0 do free = free + 1 end
  pieces.put(seat, pieces.id_on(field), free)
  say("%s is captured, and goes back to the house.", seat_name(seat))
end

function pieces.move(seat, id, progress)
  local from, to = pieces.field(seat, id), FIELD[seat][progress]
  say("%s moves piece %d from field %d to %d.", seat_name(seat), id, from, to)
  if pieces.occupant(to) ~= 0 then send_home(to) end
  S.occupant[from + 1] = 0
  pieces.put(seat, id, progress)
  if progress >= GOAL and S.progress[seat]:min() == GOAL then
    S.finishers:add(seat)
    say("%s finishes %s.", seat_name(seat), PLACES[#S.finishers])
  end
end

return pieces
