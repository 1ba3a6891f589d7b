game {
  title = "Checkers",
  seat_names = { "White", "Black" },
  about = "Step diagonally forward, or jump an enemy piece to take it. If you can jump you must, and the same piece "
    .. "goes on jumping while it can. A man on the far row becomes a king, which also moves backward. "
    .. "Whoever cannot move loses. Forty steps in a row, counting both sides, are a draw.",
}

local WHITE, BLACK = 1, 2
local SIZE, HOME_ROWS, STEPS_TO_DRAW = 8, 3, 40

-- Rows count from the top, and White starts at the bottom.
local UP = { { -1, -1 }, { 1, -1 } }
local DOWN = { { -1, 1 }, { 1, 1 } }
local ANY_WAY = { UP[1], UP[2], DOWN[1], DOWN[2] }

local EMPTY = "."
local PIECES = {
  w = { seat = WHITE, directions = UP, crown_row = 1, king = "W" },
  b = { seat = BLACK, directions = DOWN, crown_row = SIZE, king = "B" },
  W = { seat = WHITE, directions = ANY_WAY },
  B = { seat = BLACK, directions = ANY_WAY },
}

local board = grid(SIZE, SIZE, enum { EMPTY, "w", "b", "W", "B" })
local S = state {
  board = board,
  jumper = optional(cell(board)), -- The piece that is part-way through a chain of jumps.
  steps = range(0, STEPS_TO_DRAW), -- Since the last capture.
  last_mover = owner(),
}

local function is_dark(at) return (S.board:column(at) + S.board:row(at)) % 2 == 1 end

setup(function()
  for at = 1, #S.board do
    if is_dark(at) then
      local row = S.board:row(at)
      if row <= HOME_ROWS then
        S.board[at] = "b"
      elseif row > SIZE - HOME_ROWS then
        S.board[at] = "w"
      end
    end
  end
end)

local function seat_at(at)
  local piece = PIECES[S.board[at]]
  return piece and piece.seat
end

local function steps_from(from)
  local targets = {}
  for _, direction in ipairs(PIECES[S.board[from]].directions) do
    local to = S.board:step(from, direction[1], direction[2])
    if to and S.board[to] == EMPTY then table.insert(targets, to) end
  end
  return targets
end

local function jumps_from(from)
  local piece = PIECES[S.board[from]]
  local targets = {}
  for _, direction in ipairs(piece.directions) do
    local dx, dy = direction[1], direction[2]
    local over, to = S.board:step(from, dx, dy), S.board:step(from, 2 * dx, 2 * dy)
    if to and S.board[to] == EMPTY and seat_at(over) == seat_after(piece.seat) then table.insert(targets, to) end
  end
  return targets
end

-- Here and in offer_all, targets_from is steps_from or jumps_from.
local function has_any(seat, targets_from)
  for from = 1, #S.board do
    if seat_at(from) == seat and #targets_from(from) > 0 then return true end
  end
  return false
end

local function offer_all(seat, targets_from)
  for from = 1, #S.board do
    if seat_at(from) == seat then
      for _, to in ipairs(targets_from(from)) do offer(from, to) end
    end
  end
end

-- Returns whether the piece was crowned, as that cuts a chain of jumps short.
local function move_piece(from, to)
  local piece = PIECES[S.board[from]]
  local crowned = S.board:row(to) == piece.crown_row
  S.board[to] = crowned and piece.king or S.board[from]
  S.board[from] = EMPTY
  S.last_mover = piece.seat
  return crowned
end

action("step", {
  args = { cell(S.board), cell(S.board) },
  arg_names = { "from", "to" },
  help = "Move a piece to a free square diagonally next to it.",
  moves = function(seat)
    if not has_any(seat, jumps_from) then offer_all(seat, steps_from) end
  end,
  apply = function(_, from, to)
    move_piece(from, to)
    S.steps = S.steps + 1
  end,
})

action("jump", {
  args = { cell(S.board), cell(S.board) },
  arg_names = { "from", "to" },
  help = "Take an enemy piece by jumping to the free square behind it.",
  moves = function(seat)
    if S.jumper then
      for _, to in ipairs(jumps_from(S.jumper)) do offer(S.jumper, to) end
    else
      offer_all(seat, jumps_from)
    end
  end,
  apply = function(_, from, to)
    -- Cells are numbered row by row, so the one jumped over has the mean of the two numbers.
    S.board[(from + to) / 2] = EMPTY
    local crowned = move_piece(from, to)
    S.jumper = not crowned and #jumps_from(to) > 0 and to or nil
    S.steps = 0
  end,
})

local function drawn() return S.steps == STEPS_TO_DRAW end

test("chain ended", function() return S.jumper == nil end)

test("game over", function(seat)
  local opponent = seat_after(seat)
  return drawn() or not (has_any(opponent, steps_from) or has_any(opponent, jumps_from))
end)

score(function(seat)
  -- The draw comes first: it stands even if the last step also left the opponent without a move.
  if drawn() then return 0 end
  return seat == S.last_mover and 1 or -1
end)

view(function()
  show_grid {
    columns = SIZE,
    rows = SIZE,
    cell = function(at)
      if S.board[at] ~= EMPTY then return S.board[at], seat_at(at) end
    end,
  }
  show_text("Capitals are kings. Steps since a capture: %d of %d.", S.steps, STEPS_TO_DRAW)
end)
