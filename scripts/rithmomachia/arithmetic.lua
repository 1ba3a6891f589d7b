-- The relations between values that capture and win. All are tested without dividing, so they are exact.

local arithmetic = {}

-- Whether `result` is the sum, difference, product or exact quotient of a and b, in either order.
function arithmetic.combine(a, b, result)
  return a + b == result or a - b == result or b - a == result
    or a * b == result or a * result == b or b * result == a
end

-- Whether the larger is the square, the cube or a higher power of the smaller.
function arithmetic.is_power(a, b)
  if a > b then a, b = b, a end
  if a == 1 then return false end
  local power = a * a
  while power < b do power = power * a end
  return power == b
end

-- "arithmetic", "geometric" or "harmonic" if three different values, in any order, are such a progression.
function arithmetic.progression(u, v, w)
  if u > v then u, v = v, u end
  if v > w then v, w = w, v end
  if u > v then u, v = v, u end
  if u == v or v == w then return nil end
  if 2 * v == u + w then return "arithmetic" end
  if v * v == u * w then return "geometric" end
  if v * (u + w) == 2 * u * w then return "harmonic" end
  return nil
end

return arithmetic
