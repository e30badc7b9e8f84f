-- The rules. They know nothing of pictures.

---@class sokoban.Place
---@field x integer The column, from 0.
---@field y integer

---@class sokoban.Move
---@field direction string
---@field crate? sokoban.Place The one that it pushed.

---@class sokoban.Puzzle
---@field rows string[]
---@field hero sokoban.Place
---@field crates sokoban.Place[]
---@field moves sokoban.Move[]
local Puzzle = {}
Puzzle.__index = Puzzle

local STEPS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

---@param x integer
---@param y integer
---@return string
function Puzzle:cell(x, y)
	return self.rows[y + 1]:sub(x + 1, x + 1)
end

---@param place sokoban.Place
---@return boolean
function Puzzle:is_goal(place)
	return self:cell(place.x, place.y):find "[.*+]" ~= nil
end

---@param x integer
---@param y integer
---@return sokoban.Place?
function Puzzle:crate_at(x, y)
	for _, crate in ipairs(self.crates) do
		if crate.x == x and crate.y == y then
			return crate
		end
	end
end

---@return boolean
function Puzzle:is_solved()
	for _, crate in ipairs(self.crates) do
		if not self:is_goal(crate) then
			return false
		end
	end
	return true
end

---@param move sokoban.Move
---@param sign 1|-1 Forward or back.
function Puzzle:apply(move, sign)
	local dx, dy = table.unpack(STEPS[move.direction])
	for _, place in ipairs { self.hero, move.crate } do
		place.x, place.y = place.x + dx * sign, place.y + dy * sign
	end
end

---@param direction string
---@return sokoban.Move? move Nil if the way is blocked.
function Puzzle:move(direction)
	local dx, dy = table.unpack(STEPS[direction])
	local x, y = self.hero.x + dx, self.hero.y + dy
	local crate = self:crate_at(x, y)
	if crate then
		x, y = x + dx, y + dy
	end
	if self:cell(x, y) == "#" or self:crate_at(x, y) then
		return nil
	end
	local move = { direction = direction, crate = crate }
	self:apply(move, 1)
	table.insert(self.moves, move)
	return move
end

---@return sokoban.Move? move The one that was taken back.
function Puzzle:undo()
	local move = table.remove(self.moves)
	if move then
		self:apply(move, -1)
	end
	return move
end

---@param rows string[] A level.
---@return sokoban.Puzzle
return function(rows)
	local puzzle = setmetatable({ rows = rows, crates = {}, moves = {} }, Puzzle)
	for y, row in ipairs(rows) do
		for x in row:gmatch "()[$*]" do
			table.insert(puzzle.crates, { x = x - 1, y = y - 1 })
		end
		for x in row:gmatch "()[@+]" do
			puzzle.hero = { x = x - 1, y = y - 1 }
		end
	end
	return puzzle
end
