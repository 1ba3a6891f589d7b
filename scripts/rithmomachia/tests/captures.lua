local arithmetic = require("rithmomachia.arithmetic")
local position = require("rithmomachia.position")
local staging = require("rithmomachia.tests.staging")
local stage, move, told = staging.stage, staging.move, staging.attacks_told

local function out_of_play()
  local ids = {}
  for id = 0, 58 do
    if not position.location(id) then table.insert(ids, id) end
  end
  return ids
end

-- White's move from a staged position must make these attacks, and remove this piece or none.
local function example(name, placed, from, to, attacks, fallen)
  scenario(name, function()
    stage(placed)
    move(from, to)
    expect(told(), attacks)
    for id, place in pairs(placed) do
      local moved = place[1] == from[1] and place[2] == from[2]
      expect(staging.id_on(moved and to or place), id == fallen and -1 or id)
    end
  end)
end

example("meet", { [35] = { 9, 2 }, [14] = { 5, 2 } }, { 9, 2 }, { 7, 2 },
  { "Meet: triangle 9 on c8 takes circle 9 on c6." }, 14)

example("gallows", { [27] = { 8, 3 }, [12] = { 6, 5 } }, { 8, 3 }, { 7, 4 },
  { "Gallows: circle 2 on e8 takes triangle 16 on f7." }, 12)

example("gallows by a root", { [28] = { 9, 2 }, [20] = { 5, 2 } }, { 9, 2 }, { 7, 2 },
  { "Gallows: triangle 81 on c8 takes circle 3 on c6." }, 20)

example("ambush", { [25] = { 7, 2 }, [27] = { 8, 5 }, [13] = { 6, 3 } }, { 8, 5 }, { 7, 4 },
  { "Ambush: circle 6 on c8 and circle 2 on e8 take triangle 12 on d7." }, 13)

example("assault", { [25] = { 11, 2 }, [7] = { 4, 3 } }, { 11, 2 }, { 10, 3 },
  { "Assault: circle 6 on d11 takes triangle 30 on d5 across 5 empty cells." }, 7)

example("arithmetic progression", { [26] = { 7, 2 }, [32] = { 8, 5 }, [4] = { 6, 3 } }, { 8, 5 }, { 7, 4 },
  { "Arithmetic progression: circle 4 on c8 and circle 16 on e8 take square 28 on d7." }, 4)

example("geometric progression", { [26] = { 7, 2 }, [31] = { 8, 5 }, [13] = { 6, 3 } }, { 8, 5 }, { 7, 4 },
  { "Geometric progression: circle 4 on c8 and circle 36 on e8 take triangle 12 on d7." }, 13)

example("harmonic progression", { [26] = { 7, 2 }, [25] = { 8, 5 }, [13] = { 6, 3 } }, { 8, 5 }, { 7, 4 },
  { "Harmonic progression: circle 6 on e8 and circle 4 on c8 take triangle 12 on d7." }, 13)

example("siege", { [24] = { 2, 2 }, [20] = { 0, 0 } }, { 2, 2 }, { 1, 1 },
  { "Siege: circle 8 on b2 takes circle 3 on a1." }, 20)

example("a siege ignores jumps, and the target's friends block too",
  { [24] = { 3, 1 }, [18] = { 0, 0 }, [2] = { 0, 1 } }, { 3, 1 }, { 2, 0 },
  { "Siege: circle 8 on a3 takes triangle 90 on a1." }, 18)

example("a path that the edge cuts short still counts for a siege",
  { [24] = { 1, 1 }, [18] = { 1, 0 }, [2] = { 1, 2 }, [3] = { 2, 0 } }, { 1, 1 }, { 0, 0 },
  { "Siege: circle 8 on a1 takes triangle 90 on a2." }, 18)

example("a triangle is not besieged from 3 cells away",
  { [24] = { 1, 1 }, [18] = { 3, 0 }, [2] = { 3, 1 }, [3] = { 4, 0 } }, { 1, 1 }, { 0, 0 }, {})

example("a shut-in piece is not besieged by one that is not the first obstacle",
  { [24] = { 3, 1 }, [18] = { 0, 0 }, [2] = { 0, 1 }, [3] = { 1, 0 } }, { 3, 1 }, { 2, 0 }, {})

example("a jump does not touch", { [35] = { 9, 3 }, [14] = { 5, 2 } }, { 9, 3 }, { 7, 3 }, {})

example("a piece captures from where a jump has put it", { [35] = { 9, 3 }, [14] = { 5, 2 } }, { 9, 3 }, { 7, 2 },
  { "Meet: triangle 9 on c8 takes circle 9 on c6." }, 14)

example("a blocked path does not touch", { [35] = { 9, 2 }, [14] = { 5, 2 }, [2] = { 6, 2 } }, { 9, 2 }, { 7, 2 }, {})

example("one empty cell is too few for an assault", { [24] = { 8, 3 }, [14] = { 5, 2 } }, { 8, 3 }, { 7, 2 }, {})

example("a move uncovers another piece's attack",
  { [25] = { 10, 3 }, [30] = { 7, 3 }, [7] = { 4, 3 } }, { 7, 3 }, { 8, 4 },
  { "Assault: circle 6 on d11 takes triangle 30 on d5 across 5 empty cells." }, 7)

-- Tier 9 attacks both before the move (9 - 6) and after it (9 / 3), so only tier 1 (3 / 1) is new.
example("an attack is not new for coming from another cell",
  { [37] = { 12, 2 }, [20] = { 5, 2 } }, { 12, 2 }, { 9, 2 },
  { "Assault: tier 1 on c10 takes circle 3 on c6 across 3 empty cells." }, 20)

-- Without the circle, 6 x 5 would take the triangle.
example("a line opened by a capture takes nothing more",
  { [25] = { 11, 2 }, [20] = { 7, 3 }, [7] = { 4, 3 } }, { 11, 2 }, { 10, 3 },
  { "Assault: circle 6 on d11 takes circle 3 on d8 across 2 empty cells." }, 20)

scenario("a piece that walks into an attack is safe while the attack stands", function()
  stage { [35] = { 7, 2 }, [24] = { 15, 0 }, [14] = { 4, 1 } }
  move({ 15, 0 }, { 14, 1 })
  move({ 4, 1 }, { 5, 2 })
  move({ 14, 1 }, { 15, 0 })
  expect(staging.id_on({ 5, 2 }), 14)
end)

scenario("ids 29 and 13 face each other from the start, and neither falls", function()
  move({ 13, 7 }, { 14, 4 })
  move({ 2, 7 }, { 1, 4 })
  expect(out_of_play(), {})
end)

scenario("one tier attacks with its own value and shape", function()
  stage { [37] = { 10, 3 }, [15] = { 4, 3 } }
  move({ 10, 3 }, { 7, 3 })
  expect(told(), { "Meet: tier 25 on d8 takes circle 25 on d5." })
  expect(position.location(15), nil)
end)

-- The square 25 is too near to touch, and the triangles 9 and 16 cannot ambush as a pair.
example("a tier has only its own reach, and a pyramid is not a pair",
  { [37] = { 9, 3 }, [15] = { 5, 3 } }, { 9, 3 }, { 7, 3 }, {})

example("a whole pyramid attacks with its total",
  { [37] = { 8, 5 }, [35] = { 8, 3 }, [19] = { 6, 3 } }, { 8, 5 }, { 7, 4 },
  { "Ambush: triangle 9 on d9 and pyramid 91 on e8 take triangle 100 on d7." }, 19)

scenario("an attack on a tier removes it and lowers the total", function()
  stage { [31] = { 5, 5 }, [11] = { 3, 7 } }
  move({ 5, 5 }, { 4, 6 })
  expect(told(), { "Meet: circle 36 on g5 takes tier 36 on h4." })
  expect(S.tiers[2]:copy(), { 54, 55, 57, 58 })
  expect(position.value(11), 154)
  expect(S.taken[1], { pieces = 0, value = 36 })
end)

scenario("a pyramid goes with its last tier, and is counted once", function()
  stage { [31] = { 5, 5 }, [11] = { 3, 7 } }
  S.tiers[2] = { 56 }
  move({ 5, 5 }, { 4, 6 })
  expect(staging.id_on({ 3, 7 }), -1)
  expect(S.taken[1], { pieces = 1, value = 36 })
end)

scenario("an attack on the total removes the whole pyramid", function()
  stage { [19] = { 5, 3 }, [14] = { 5, 5 }, [37] = { 7, 3 }, [24] = { 15, 0 } }
  move({ 15, 0 }, { 14, 1 })
  move({ 5, 5 }, { 6, 4 })
  expect(told(), {
    "Ambush: circle 9 on e7 and triangle 100 on d6 take pyramid 91 on d8.",
    "Meet: circle 9 on e7 takes tier 9 on d8.",
  })
  expect({ staging.id_on({ 7, 3 }), #S.tiers[1] }, { -1, 0 })
  expect(S.taken[2], { pieces = 1, value = 91 })
end)

scenario("it is the current total that counts", function()
  stage { [28] = { 7, 7 }, [42] = { 3, 4 }, [11] = { 3, 7 } }
  S.tiers[2] = { 54, 55, 56, 57 }
  move({ 7, 7 }, { 5, 7 })
  expect(told(), {
    "Ambush: triangle 81 on h6 and square 45 on e4 take pyramid 126 on h4.",
    "Ambush: triangle 81 on h6 and square 45 on e4 take tier 36 on h4.",
    "Geometric progression: triangle 81 on h6 and square 45 on e4 take tier 25 on h4.",
  })
  expect(position.location(11), nil)
end)

scenario("a siege removes the whole pyramid, once all its shapes are shut in", function()
  stage { [44] = { 4, 1 }, [11] = { 0, 0 }, [2] = { 0, 1 }, [3] = { 1, 0 } }
  move({ 4, 1 }, { 1, 1 })
  expect(told(), { "Siege: square 289 on b2 takes pyramid 190 on a1." })
  expect(S.taken[1], { pieces = 1, value = 190 })
end)

scenario("the arithmetic at its edges", function()
  expect({ arithmetic.is_power(1, 1), arithmetic.is_power(1, 9), arithmetic.is_power(9, 9) }, { false, false, false })
  expect({ arithmetic.is_power(64, 4), arithmetic.is_power(16, 64) }, { true, false })
  expect({ arithmetic.combine(2, 6, 3), arithmetic.combine(2, 7, 3) }, { true, false })
  expect({ arithmetic.combine(2, 7, 5), arithmetic.combine(7, 2, 5) }, { true, true })
  expect(arithmetic.progression(9, 9, 9), nil)
end)

-- Each is the mover's id, its destination, the ids that fall, and the attackers as they are told.
local CAPTURING_FIRST_MOVES = {
  { 24, { 9, 1 }, { 13 }, { "circle 8 on b10" } },
  { 24, { 9, 3 }, { 21 }, { "circle 8 on d10" } },
  { 25, { 9, 2 }, { 20 }, { "circle 6 on c10" } },
  { 26, { 9, 5 }, { 12 }, { "circle 4 on f10" } },
  { 27, { 9, 4 }, { 23 }, { "circle 4 on f12" } },
  { 27, { 9, 6 }, { 23 }, { "circle 4 on f12" } },
  { 34, { 9, 6 }, { 20 }, { "triangle 6 on g10" } },
  { 34, { 9, 5 }, { 23 }, { "triangle 6 on f10" } },
  { 35, { 9, 6 }, { 20 }, { "triangle 9 on g10" } },
  { 37, { 10, 0 }, { 23 }, { "tier 36 on a11" } },
  { 37, { 9, 0 }, { 12, 22 }, { "tier 4 on a10", "tier 4 on a10" } },
  { 37, { 9, 2 }, { 19, 20 }, { "tier 1 on c10", "tier 25 on c10", "tier 9 on c10" } },
}

for _, case in ipairs(CAPTURING_FIRST_MOVES) do
  local id, to, fallen, attackers = unpack(case)
  scenario(string.format("the first move of id %d to (%d,%d) captures by assault", id, to[1], to[2]), function()
    move({ position.row_and_column(position.location(id)) }, to)
    local assaulting = {}
    for i, message in ipairs(told()) do assaulting[i] = message:match("^Assault: (.*) takes") or message end
    expect(assaulting, attackers)
    expect(out_of_play(), fallen)
  end)
end
