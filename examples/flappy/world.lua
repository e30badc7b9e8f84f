-- The scenery, and the gates that scroll through it.
local sprite = require "ejoy2d.sprite"

local STRIP_WIDTH = 1024
local SPEED, GAP, GATE_SPACING, FIRST_GATE = 260, 200, 400, 1400

local world = { root = sprite.group(), GROUND = 630 }

---@param parent ejoy2d.Group
---@param name string
---@param x number
---@param y number
---@return ejoy2d.Sprite
local function place(parent, name, x, y)
	local made = parent:add(sprite.new("sprites", name, { seed = 1 }))
	made:ps(x, y)
	return made
end

---@type table<ejoy2d.Group, number> The share of the speed at which each strip moves: less is farther away.
local strips = {}

---@param name string
---@param y number
---@param parallax number
local function add_strip(name, y, parallax)
	local strip = world.root:add(sprite.group())
	for i = 0, 2 do
		place(strip, name, 450 + i * STRIP_WIDTH, y)
	end
	strips[strip] = parallax
end

place(world.root, "sky", 640, 280):sr(360, 1.75)
place(world.root, "sun", 1010, 270)
add_strip("clouds", 170, 0.06)
add_strip("mountains", 410, 0.1)
add_strip("hills", 530, 0.25)
add_strip("bushes", 580, 0.55)
local gates = world.root:add(sprite.group())
add_strip("ground", 662, 1)
place(world.root, "petals", 1300, 240)

local seed = 0

---Unlike `math.random`, it gives the same numbers on every system.
---@param low integer
---@param high integer
---@return integer
local function random(low, high)
	seed = (seed * 1103515245 + 12345) & 0x7fffffff
	return low + (seed >> 16) % (high - low + 1)
end

---@param seconds number
function world.scroll(seconds)
	for strip, parallax in pairs(strips) do
		strip.x = (strip.x - SPEED * parallax * seconds) % -STRIP_WIDTH
	end
end

function world.close_gates()
	gates:clear()
end

---A gate is two pillars, with its origin in the middle of the gap.
---@param course integer Decides the heights of the gaps.
function world.open_gates(course)
	seed = course
	for i = 0, 3 do
		local gate = gates:add(sprite.group())
		place(gate, "pillar", 0, GAP / 2)
		place(gate, "pillar", 0, -GAP / 2).scale_y = -1
		gate:ps(FIRST_GATE + i * GATE_SPACING, random(190, 440))
	end
end

---@param seconds number
---@param x number
---@return boolean passed Whether a gate went past `x`.
function world.move_gates(seconds, x)
	local passed = false
	for _, gate in ipairs(gates:members()) do
		local before = gate.x
		gate.x = before - SPEED * seconds
		passed = passed or before > x and gate.x <= x
		if gate.x < -100 then
			gate:ps(gate.x + gates.count * GATE_SPACING, random(190, 440))
		end
	end
	return passed
end

---Whether a circle touches the ground or a pillar. Pillars go on above the screen.
---@param x number
---@param y number
---@param radius number
---@return boolean
function world.hits(x, y, radius)
	for _, gate in ipairs(gates:members()) do
		local beside = math.max(math.abs(x - gate.x) - 56, 0)
		local within = math.max(GAP / 2 - math.abs(y - gate.y), 0)
		if beside ^ 2 + within ^ 2 < radius ^ 2 then
			return true
		end
	end
	return y + radius >= world.GROUND
end

return world
