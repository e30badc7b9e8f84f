-- A tile layer, from rows of characters. Click a cell to build a wall there, or to pull it down.
local ej = require "ejoy2d"
local tiles = require "ejoy2d.tiles"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local layer = tiles.new {
	cell_width = 16,
	origin = { 0.5, 1 }, -- where ejpack put each picture's origin
	tileset = {
		["#"] = ej.sprite("art", "wall"), ["-"] = ej.sprite("art", "floor"),
		["."] = ej.sprite("art", "grass"), ["*"] = ej.sprite("art", "flowers"),
	},
	cells = {
		".*....*.",
		".######.",
		".#----#*",
		"*#------",
		".######.",
		"...*...*",
	},
}

ej.start {
	touch = function(what, x, y)
		local column, row = layer:cell_at(x, y)
		if what == "BEGIN" and column and row then
			layer:set(column, row, layer:get(column, row) == ("#"):byte() and "-" or "#")
		end
	end,
	drawframe = function()
		ej.clear()
		layer:draw()
	end,
}
