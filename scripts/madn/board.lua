-- The board's 72 fields have fixed numbers: 0-39 are the track, 40-55 the houses and 56-71 the goals.
-- The rules are simpler in terms of progress, which is the same for every colour:
-- -4 to -1 is its house, 0 its start field, 39 its last field of the track, and 40 to 43 its goal.
local board = {
  FIELDS = 72,
  HOUSE = -4,
  START = 0,
  GOAL = 40,
  END = 43,
  FIELD = {}, -- by seat and progress
  PROGRESS = {}, -- by seat and field; nil in another colour's house or goal
}

local TRACK_LENGTH, FIRST_HOUSE_FIELD, FIRST_GOAL_FIELD = 40, 40, 56

local function field_at(seat, progress)
  local colour = seat - 1
  if progress < board.START then return FIRST_HOUSE_FIELD + 4 * colour + progress - board.HOUSE end
  if progress >= board.GOAL then return FIRST_GOAL_FIELD + 4 * colour + progress - board.GOAL end
  return (10 * colour + progress) % TRACK_LENGTH
end

for seat = 1, players do
  board.FIELD[seat], board.PROGRESS[seat] = {}, {}
  for progress = board.HOUSE, board.END do
    local field = field_at(seat, progress)
    board.FIELD[seat][progress] = field
    board.PROGRESS[seat][field] = progress
  end
end

return board
