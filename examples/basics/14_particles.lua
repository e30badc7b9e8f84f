-- An emitter. Drag it about: its particles stay where they were born.
local ej = require "ejoy2d"
local sprite = require "ejoy2d.sprite"

require("ejoy2d.window").set { resolution = { 128, 96 } }
local folder = arg[0]:match "^.*[/\\]" or ""
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "art" }

local fountain = sprite.emitter({
	maxParticles = 300, duration = -1, positionType = 2,
	particleLifespan = 1.6, particleLifespanVariance = 0.4,
	angle = 90, angleVariance = 20, speed = 90, speedVariance = 15, gravityy = -90,
	startParticleSize = 6, finishParticleSize = 2, rotationEndVariance = 360,
	startColorRed = 1, startColorGreen = 0.8, startColorBlue = 0.3, startColorAlpha = 1,
	finishColorRed = 1, finishColorGreen = 0.1, finishColorBlue = 0.4, finishColorAlpha = 0,
	blendFuncSource = 1, blendFuncDestination = 1, -- they add up, as light does
}, ej.sprite("art", "spark"))
fountain:ps(64, 80)

ej.start {
	touch = function(_, x, y) fountain:ps(x, y) end,
	drawframe = function()
		ej.clear(0xff141028)
		fountain:draw()
	end,
}
