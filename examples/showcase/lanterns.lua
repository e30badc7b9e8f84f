-- Thousands of sprites: a stream of lanterns that rises from behind the bridge and spreads over the sky.
local sprite = require "ejoy2d.sprite"

local sin = math.sin

---@class showcase.Lanterns
---@field group ejoy2d.Group
---@field picture string
---@field pace number Of the slowest.
---@field lanes number[] Each one's place across the stream, from -1 to 1.
---@field paces number[] The share of the way that it covers in a second.
---@field starts number[]
---@field xs number[]
---@field ys number[]
local Lanterns = {}
Lanterns.__index = Lanterns

---Spreads the numbers 1, 2, 3... over 0 to 1, the same on every system.
---@param i integer
---@param salt integer
---@return number
local function scatter(i, salt)
	local bits = (i + salt * 1000003) * 0x9e3779b97f4a7c15
	return ((bits ~ bits >> 31) * 0xbf58476d1ce4e5b9 >> 40) / 0x1000000
end

---@param count integer
function Lanterns:set_count(count)
	self.group:clear()
	self.lanes, self.paces, self.starts, self.xs, self.ys = {}, {}, {}, {}, {}
	local salt = math.floor(self.pace * 10000) -- so that two streams differ
	for i = 1, count do
		local nearness, lane = scatter(i, salt) ^ 2, scatter(i, salt + 1) + scatter(i, salt + 2) - 1
		local lantern = self.group:add(sprite.new("sprites", self.picture))
		lantern.scale, lantern.rotation, lantern.alpha = 0.45 + 0.55 * nearness, 14 * lane, 150 + 105 * nearness
		self.lanes[i], self.paces[i] = lane * (0.35 + 0.65 * math.abs(lane)), self.pace * (1 + nearness)
		self.starts[i] = scatter(i, salt + 3)
	end
end

---@param time number In seconds.
function Lanterns:place(time)
	local lanes, paces, starts, xs, ys = self.lanes, self.paces, self.starts, self.xs, self.ys
	for i = 1, #lanes do
		local way = (starts[i] + time * paces[i]) % 1
		xs[i] = 775 + 170 * sin(way * 5.2) - 170 * way + lanes[i] * (260 + 700 * way) + 5 * sin(time * 0.7 + i)
		ys[i] = 24 - 548 * way
	end
	self.group:set_positions(xs, ys)
end

---@param picture string
---@param count integer
---@param pace number
---@return showcase.Lanterns
return function(picture, count, pace)
	local lanterns = setmetatable({ group = sprite.group(), picture = picture, pace = pace }, Lanterns)
	lanterns:set_count(count)
	return lanterns
end
