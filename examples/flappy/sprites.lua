-- The package: what ejpack made of art/, with fonts and emitters. `make` builds packed/sprites.ejp of it.

---@param name string
---@param picture string
---@param config ejoy2d.ParticleConfig
---@return table entry Its particles keep the picture's colours, and stay where they were born.
local function emitter(name, picture, config)
	for _, channel in ipairs { "Red", "Green", "Blue", "Alpha" } do
		config["startColor" .. channel] = config["startColor" .. channel] or 1
		config["finishColor" .. channel] = config["finishColor" .. channel] or 1
	end
	config.positionType = 2
	return { type = "emitter", export = name, picture = picture, config = config }
end

return {
	{ type = "include", file = "packed/art.lua" },
	{ type = "font", name = "digits", file = "font/digits.fnt", filter = "linear" },
	{ type = "font", name = "letters", file = "font/letters.fnt", filter = "linear" },
	emitter("petals", "petal", {
		maxParticles = 24, duration = -1, particleLifespan = 7, sourcePositionVariancey = 320,
		angle = 186, angleVariance = 8, speed = 220, speedVariance = 60,
		startParticleSize = 13, startParticleSizeVariance = 4, finishParticleSize = -1, rotationEndVariance = 900,
	}),
	emitter("puffs", "puff", {
		maxParticles = 40, particleLifespan = 0.45, particleLifespanVariance = 0.1,
		angle = 215, angleVariance = 25, speed = 260, speedVariance = 90,
		startParticleSize = 20, startParticleSizeVariance = 7, finishParticleSize = 2, startColorAlpha = 0.9,
	}),
	emitter("sparks", "spark", {
		maxParticles = 80, particleLifespan = 0.7, particleLifespanVariance = 0.25,
		angleVariance = 180, speed = 250, speedVariance = 110, gravityy = -300, finishColorBlue = 0.2,
		startParticleSize = 40, startParticleSizeVariance = 14, finishParticleSize = 0, rotationEndVariance = 120,
	}),
	emitter("feathers", "feather", {
		maxParticles = 20, particleLifespan = 1.2, particleLifespanVariance = 0.3,
		angle = 110, angleVariance = 130, speed = 230, speedVariance = 120, gravityy = -380, finishColorAlpha = 0,
		startParticleSize = 32, finishParticleSize = 22, rotationStartVariance = 180, rotationEndVariance = 500,
	}),
}
