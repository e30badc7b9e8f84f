local b = dofile "scenes/support.lua"
local sprite = require "ejoy2d.sprite"
local config = {
	maxParticles = b.PARTICLES, particleLifespan = 1, duration = -1, emitterType = 0, positionType = 1,
	blendFuncSource = 1, blendFuncDestination = 1, angle = 90, angleVariance = 180, speed = 40, speedVariance = 20,
	gravityy = -30, radialAcceleration = 10, tangentialAcceleration = 10, rotationEnd = 180,
	startParticleSize = 8, finishParticleSize = 4, startColorRed = 1, startColorGreen = 0.5, startColorAlpha = 1,
	finishColorBlue = 1, finishColorAlpha = 0.2,
}
local group = sprite.group()
for _ = 1, b.EMITTERS do
	local emitter = group:add(sprite.emitter(config, b.new "spark"))
	emitter:ps(80 + b.random(b.WIDTH - 160), 80 + b.random(b.HEIGHT - 160))
end
b.play(function() end, function()
	group:draw()
end)
