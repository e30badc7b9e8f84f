-- A square tile layer under a moving camera. arg[1] is its side, in cells.
local b = dofile "scenes/support.lua"
local tiles = require "ejoy2d.tiles"
local side = tonumber(arg[1]) or 1000
local map = tiles.new { columns = side, rows = side, cell_width = 16, origin = { 0.5, 0.5 },
	tileset = { b.new "dot", b.new "icon" } }
for row = 0, side - 1 do
	for column = 0, side - 1 do
		map:set(column, row, (column + row) % 2 + 1 | (row % 8 << 29))
	end
end
map:ps((b.WIDTH - side * 16) / 2, (b.HEIGHT - side * 16) / 2)
b.play(function()
	map.x, map.y = map.x - 3.3, map.y - 2.1
end, function()
	map:draw()
end)
