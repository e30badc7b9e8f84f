-- A package loads in the background while frames go on. One this small takes only a moment.
local ej = require "ejoy2d"
local simplepackage = require "ejoy2d.simplepackage"
local sprite = require "ejoy2d.sprite"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""

local scene = sprite.group()
scene:add(sprite.rectangle(100, 4, 0xff1e4a44)):ps(14, 80)
local bar = scene:add(sprite.rectangle(100, 4, 0xffffd35a))
bar:ps(14, 80)
local spinner = scene:add(sprite.rectangle(6, 6))
spinner.pivot_x, spinner.pivot_y = 3, 3
spinner:ps(110, 70)

local loading = simplepackage.load_async {
	pattern = folder .. "packed/?", "art", "park",
	on_done = function(failure)
		assert(not failure, failure)
		scene:add(ej.sprite("art", "tree")):ps(64, 72)
	end,
}

ej.start {
	update = function(seconds) spinner.rotation = spinner.rotation + 180 * seconds end,
	drawframe = function()
		bar.fill = loading.progress
		ej.clear(0xff6fb85c)
		scene:draw()
	end,
}
